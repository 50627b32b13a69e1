#include "nan/toolkit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <tuple>

#include "cuda/toolchain/cache.hpp"
#include "cuda/toolchain/diagnostics.hpp"
#include "cuda/toolchain/workspace.hpp"
#include "drop_in/nvcc_flags.hpp"
#include "nan/rewrite/rewriter.hpp"
#include "support/embed.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

ULPINE_EMBED(ulpine_examiner, ULPINE_EXAMINER);

namespace ulpine::nan {
namespace {

using support::contains;

std::string nvcc() {
  return toolchain::require_nvcc("check kernels", "read a recording with --from");
}

/// Having a source, it takes no flags from the environment.
toolchain::CompileJob own_job() {
  return {.source = "/dev/null", .folder = "/", .nvcc = nvcc(), .architecture = {oldest_target}};
}

std::string compiled(const std::string& source, const std::vector<std::string>& flags, int target) {
  toolchain::CompileJob job = own_job();
  job.architecture = {.number = std::max(target, oldest_target), .is_virtual = true};
  job.flags.others = flags;
  const auto run = [&] {
    const toolchain::Workspace workspace(job, {});
    std::vector<std::string> command{"-ptx", "-std=c++17", "--keep-device-functions", "--keep"};
    command.insert(command.end(),
                   {"--keep-dir", workspace.path(), "--expt-relaxed-constexpr",
                    "-arch=" + job.architecture.name(), "-o", workspace.path() / "calls.ptx",
                    workspace.add("calls.cu", source)});
    // From sm_90 on nvcc has ptxas check the PTX, which lacks the module's tables as yet.
    command.emplace_back("-Xptxas=--version");
    command.insert(command.end(), flags.begin(), flags.end());
    if (const support::ProcessResult result = workspace.run(command); result.status != 0) {
      throw support::Error(
          "nvcc could not compile the checks: " + toolchain::first_error(result.errors),
          "check that nvcc compiles an empty .cu file");
    }
    toolchain::CompilerOutput output{
        .text = support::read_file(workspace.path() / "calls.ptx"),
        .files = workspace.files_in(support::read_file(workspace.path() / "calls.cpp1.ii"))};
    std::erase_if(output.files, [](const auto& file) { return file.first.ends_with("/calls.cu"); });
    return output;
  };
  return toolchain::cached(job, {}, {"nan", source}, run).text;
}

Prelude make_prelude(bool flushes_to_zero, bool uses_library, int target) {
  std::vector<std::string> flags;
  if (flushes_to_zero) flags = {"-ftz=true", "-prec-div=false", "-prec-sqrt=false"};
  const std::string examiner(ulpine_examiner_begin, ulpine_examiner_end);
  Prelude prelude(compiled(examiner + prelude_source(), flags, target));
  if (uses_library) {
    flags.push_back("-I" + drop_in::find_include_folder().string());
    prelude.add_patterns(compiled(library_calls_source(), flags, target));
  }
  return prelude;
}

/// Reads what `ptxas -v` prints.
std::multimap<std::string, std::uint32_t> frames_in(std::string_view log) {
  constexpr std::string_view mark = "Function properties for ";
  std::multimap<std::string, std::uint32_t> frames;
  const std::vector<std::string_view> lines = support::split(log, '\n');
  for (std::size_t index = 0; index + 1 < lines.size(); ++index) {
    const std::size_t start = lines[index].find(mark);
    if (start == std::string_view::npos) continue;
    const std::string_view name = lines[index].substr(start + mark.size());
    // A copy is named `NAME$NUMBER`.
    frames.emplace(name.substr(0, name.find('$')),
                   std::strtoul(std::string(lines[index + 1]).c_str(), nullptr, 10));
  }
  return frames;
}

/// Statistics and warnings may come before it.
std::string first_failure(std::string_view log) {
  for (const std::string_view line : support::split(log, '\n')) {
    const std::size_t colon = line.find(": ", std::min(line.find(" error "), line.find(" fatal ")));
    if (colon != std::string_view::npos) return support::as_utf8(line.substr(colon + 2));
  }
  return toolchain::first_error(log);
}

/// Has nvcc run `tool` on files with these texts, and names that end as given.
Assembled made_by(std::string_view tool, std::vector<std::string> command,
                  const std::vector<std::string_view>& inputs, std::string_view ending,
                  const model::Architecture& architecture) {
  const toolchain::CompileJob job = own_job();
  const toolchain::Workspace workspace(job, {});
  const std::string cubin = workspace.path() / "module.cubin";
  command.insert(command.end(), {"-cubin", "-arch=" + architecture.name(), "-o", cubin});
  for (std::size_t index = 0; index < inputs.size(); ++index)
    command.push_back(workspace.add(fmt::format("unit{}{}", index, ending), inputs[index]));
  const support::ProcessResult result = workspace.run(command);
  if (result.status == 0) return {support::read_file(cubin), frames_in(result.errors)};
  throw support::Error(fmt::format("{} refused it: {}", tool, first_failure(result.errors)),
                       "put the newest CUDA toolkit that the driver supports on PATH");
}

}  // namespace

void require_toolkit() { static_cast<void>(prelude_for("", oldest_target)); }

const Prelude& prelude_for(std::string_view ptx, int target) {
  // The units of a module are mostly built alike.
  static std::map<std::tuple<bool, bool, int>, Prelude> preludes;
  const std::tuple kind(contains(ptx, "mul.ftz.f32") || contains(ptx, "add.ftz.f32"),
                        contains(ptx, "6ulpine"), target);
  if (!preludes.contains(kind)) preludes.emplace(kind, std::apply(make_prelude, kind));
  return preludes.at(kind);
}

Assembled assemble(std::string_view ptx, const model::Architecture& architecture) {
  return made_by("ptxas", {"-Xptxas=-v"}, {ptx}, ".ptx", architecture);
}

Assembled assemble_and_link(const std::vector<std::string>& ptx,
                            const std::vector<std::string>& relocatable_cubins,
                            const model::Architecture& architecture, std::uint32_t most_registers) {
  std::vector<Assembled> units(ptx.size());
  std::vector<std::string> flags{"-rdc=true", "-Xptxas=-v"};
  if (most_registers != 0) flags.push_back(fmt::format("-maxrregcount={}", most_registers));
  support::parallel_for(ptx.size(), [&](std::size_t index) {
    units[index] = made_by("ptxas", flags, {ptx[index]}, ".ptx", architecture);
  });
  std::vector<std::string_view> cubins;
  std::ranges::transform(units, std::back_inserter(cubins),
                         [](const Assembled& unit) -> std::string_view { return unit.cubin; });
  cubins.insert(cubins.end(), relocatable_cubins.begin(), relocatable_cubins.end());
  // This toolkit's device runtime may not be the one that the program's host code expects.
  Assembled linked =
      made_by("nvlink", {"-dlink", "-cudadevrt=none"}, cubins, ".cubin", architecture);
  for (Assembled& unit : units) linked.frames.merge(unit.frames);
  return linked;
}

}  // namespace ulpine::nan

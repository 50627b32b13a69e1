#include "toolchain/nvcc.hpp"

#include <fmt/core.h>

#include <cctype>
#include <fstream>
#include <ranges>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "toolchain/cuda_programs.hpp"
#include "toolchain/system_headers.hpp"

namespace ulpine::toolchain {
namespace {

namespace fs = std::filesystem;

std::string find_nvcc(const std::string& preferred) {
  if (const auto found = support::find_program(preferred)) return *found;
  if (const auto found = find_cuda_program("nvcc")) return *found;
  throw support::Error(
      "nvcc is needed to compile it, and is not on PATH",
      "add the CUDA toolkit's bin folder to PATH, or audit a built binary instead");
}

/// Lays out a temporary folder so that nvcc reads the overlay and meets no unsafe path.
class Workspace {
 public:
  explicit Workspace(const Overlay& overlay) : has_overlay_(!overlay.empty()) {
    for (const auto& [path, replacement] : overlay) {
      const fs::path copy = mirrored(path);
      if (!copy.lexically_normal().string().starts_with(mirrored("/").string())) continue;
      create_directories(copy.parent_path());
      write(copy, replacement.text);
      originals_[canonical(copy)] = replacement.real_path;
    }
  }

  [[nodiscard]] const fs::path& path() const { return folder_.path(); }

  /// Where the overlay's copy of `original` lies, or `original` itself without an overlay.
  [[nodiscard]] fs::path mirrored(const fs::path& original) const {
    return has_overlay_ ? path() / "overlay" / original.relative_path() : original;
  }

  std::string safe_folder(const fs::path& folder) {
    if (is_safe_for_nvcc(folder)) return folder;
    const fs::path link = path() / fmt::format("folder{}", links_.size());
    create_directory_symlink(folder, link);
    links_.emplace_back(link, folder);
    return link;
  }

  /// Returns a safe path to the same text, and adds the flags that keep its includes working.
  std::string safe_file(const fs::path& file, std::vector<std::string>& command) {
    if (is_safe_for_nvcc(file)) return file;
    command.push_back("-I" + safe_folder(file.parent_path()));
    const fs::path copy = path() / fmt::format("source{}.cu", links_.size());
    write(copy, support::read_file(file));
    links_.emplace_back(copy, file);
    originals_[canonical(copy)] = resolve(file).path;
    return copy;
  }

  [[nodiscard]] model::SiteFile resolve(const std::string& recorded) const {
    model::SiteFile file = resolve_recorded_path(recorded);
    if (originals_.contains(file.path)) file = {.path = originals_.at(file.path)};
    return file;
  }

  /// `text` with the stand-ins for unsafe paths replaced by those paths.
  [[nodiscard]] std::string with_true_paths(std::string text) const {
    for (const auto& [stand_in, original] : std::views::reverse(links_)) {
      for (auto at = text.find(stand_in); at != text.npos;
           at = text.find(stand_in, at + original.size())) {
        text.replace(at, stand_in.size(), original);
      }
    }
    return text;
  }

 private:
  static void write(const fs::path& file, std::string_view text) {
    if (std::ofstream(file, std::ios::binary) << text << std::flush) return;
    throw support::Error("cannot write " + file.string(), "set TMPDIR to a folder with more room");
  }

  support::TemporaryFolder folder_;
  bool has_overlay_;
  std::map<std::string, std::string> originals_;
  std::vector<std::pair<std::string, std::string>> links_;
};

std::vector<std::string> command_for(const CompileJob& job, Workspace& workspace) {
  std::vector<std::string> command{find_nvcc(job.nvcc)};
  const std::string source = workspace.safe_file(workspace.mirrored(job.source), command);
  for (const fs::path& folder : job.flags.include_folders) {
    if (const fs::path copy = workspace.mirrored(folder); copy != folder) {
      command.push_back("-I" + workspace.safe_folder(copy));
    }
    command.push_back("-I" + workspace.safe_folder(folder));
  }
  for (const fs::path& folder : job.flags.system_folders) {
    command.insert(command.end(), {"-isystem", workspace.safe_folder(folder)});
  }
  for (const fs::path& header : job.flags.forced_includes) {
    const fs::path copy = workspace.mirrored(header);
    const std::string path = workspace.safe_file(exists(copy) ? copy : header, command);
    command.insert(command.end(), {"-include", path});
  }
  const auto& others = job.flags.others;
  command.insert(command.end(), others.begin(), others.end());
  const auto is_debug = [](const std::string& flag) {
    return flag == "-G" || flag == "--device-debug";
  };
  if (std::none_of(others.begin(), others.end(), is_debug)) command.emplace_back("-lineinfo");
  command.insert(command.end(),
                 {"-arch=" + job.architecture.name(), "-cubin", "--keep", "--keep-dir",
                  workspace.path(), "-o", workspace.path() / "device.cubin", "-x", "cu", source});
  return command;
}

/// Reads the preprocessor's `# LINE "FILE" FLAGS` marks. Flag 1 enters a file, 3 is a system
/// header.
void add_files(std::string_view preprocessed, const CompileJob& job, const Workspace& workspace,
               Compilation& compilation) {
  for (const std::string_view line : support::split(preprocessed, '\n')) {
    if (!line.starts_with("# 1 \"") || line[5] == '<') continue;
    const std::size_t end = line.rfind('"');
    const std::string path = job.folder / support::unescape(line.substr(5, end - 5));
    if (compilation.files.contains(path) || path.ends_with('/')) continue;
    model::SiteFile file = workspace.resolve(path);
    file.is_system = (file.is_system || support::contains(line.substr(end), "3")) &&
                     file.path != canonical(job.source);
    compilation.files[path] = file;
    compilation.files[workspace.with_true_paths(path)] = file;
  }
}

}  // namespace

bool is_safe_for_nvcc(const fs::path& path) {
  const std::string& text = path.native();
  // Its line information garbles control characters, and bytes that are not UTF-8.
  const auto is_control = [](unsigned char byte) { return std::iscntrl(byte) != 0; };
  return text.find_first_of("\"$`\\,") == text.npos && std::ranges::none_of(text, is_control) &&
         support::as_utf8(text) == text;
}

model::SiteFile Compilation::resolve(const std::string& recorded) const {
  if (const auto found = files.find(recorded); found != files.end()) return found->second;
  return resolve_recorded_path(recorded);
}

Compilation compile(const CompileJob& job, const Overlay& overlay) {
  Workspace workspace(overlay);
  // An nvcc that is killed leaves its temporary files, so they go where they will be removed.
  const support::ProcessResult result = support::run_process(
      command_for(job, workspace), job.folder, {"TMPDIR=" + workspace.path().string()});
  if (result.status != 0)
    throw CompileError(workspace.with_true_paths(result.output + result.errors));

  Compilation compilation;
  compilation.cubin = support::read_file(workspace.path() / "device.cubin");
  for (const fs::path& kept : fs::directory_iterator(workspace.path())) {
    if (kept.extension() == ".ptx") compilation.ptx = support::read_file(kept);
    if (kept.extension() == ".ii") {
      add_files(support::MappedFile(kept).bytes(), job, workspace, compilation);
    }
  }
  return compilation;
}

}  // namespace ulpine::toolchain

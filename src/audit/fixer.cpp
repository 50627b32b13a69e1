#include "audit/fixer.hpp"

#include <algorithm>

#include "audit/module_audit.hpp"
#include "audit/reports.hpp"
#include "source/edits.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"

namespace ulpine::audit {
namespace {

using model::Finding;
using model::Measure;
using Findings = std::vector<Finding>;
using Lines = std::set<model::SourceLine>;

/// The sources with some edits made, and the audit of each.
struct Version {
  EditedTexts texts;
  std::vector<Part> parts;
};

/// The machine instructions on `lines`.
model::Counts instructions_on(const Lines& lines, const Version& version) {
  model::Counts sum;
  for (const Part& part : version.parts) {
    for (const model::KernelReport& kernel : part.report.kernels) {
      for (const model::LineCounts& line : kernel.lines) {
        if (lines.contains({line.file, line.line})) sum += line.counts;
      }
    }
  }
  return sum;
}

/// The FP64 instructions that are blamed on `lines`, wherever the compiler moved them. Findings
/// about the same lines share their instructions.
std::uint64_t fp64_blamed_on(const Lines& lines, const Version& version) {
  std::uint64_t sum = 0;
  for (const Part& part : version.parts) {
    std::map<std::vector<model::SourceLine>, std::uint64_t> by_lines;
    for (const Finding& finding : part.report.findings) {
      const auto is_watched = [&lines](const auto& line) { return lines.contains(line); };
      if (finding.measure != Measure::fp64_instructions ||
          std::ranges::none_of(finding.lines, is_watched))
        continue;
      std::uint64_t own = 0;
      for (const model::KernelCost& cost : finding.costs) own += cost.instructions;
      by_lines[finding.lines] = std::max(by_lines[finding.lines], own);
    }
    for (const auto& [where, instructions] : by_lines) sum += instructions;
  }
  return sum;
}

/// The FP64 instructions of the kernels in which `finding` costs something.
std::uint64_t fp64_around(const Finding& finding, const Version& version) {
  std::uint64_t sum = 0;
  for (const Part& part : version.parts) {
    for (const model::KernelReport& kernel : part.report.kernels) {
      if (std::ranges::count(finding.costs, kernel.name, &model::KernelCost::kernel) > 0)
        sum += kernel.counts.fp64;
    }
  }
  return sum;
}

bool has_helped(const Finding& finding, const Version& before, const Version& after) {
  const Lines lines(finding.lines.begin(), finding.lines.end());
  if (finding.measure == Measure::instructions) {
    // A loop that became cheap may now be unrolled, but the routine's own kinds are still gone.
    const model::Counts old = instructions_on(lines, before);
    const model::Counts now = instructions_on(lines, after);
    return now.total < old.total || now.fp64 < old.fp64 || now.special < old.special;
  }
  // Where two lines shared their code, the cost moves to the other one, which is fixed next.
  return fp64_blamed_on(lines, after) < fp64_blamed_on(lines, before) &&
         (fp64_around(finding, after) < fp64_around(finding, before) ||
          instructions_on(lines, after).fp64 == 0);
}

class Fixer {
 public:
  Fixer(const Inputs& inputs, std::vector<Part> parts, SourceFiles& files, const Baseline& baseline,
        const Options& options)
      : inputs_(inputs),
        files_(files),
        baseline_(baseline),
        options_(options),
        original_{{}, std::move(parts)},
        current_(original_) {}

  model::Report run() {
    // Each round removes a cause or gives up on one. The limit only guards against a cycle.
    constexpr int most_rounds = 32;
    for (int round = 0; round < most_rounds; ++round) {
      const Findings batch = next_batch();
      if (batch.empty()) break;
      attempt(batch);
    }
    describe_changes();
    if (options_.fix_mode == FixMode::write) write_files();
    fixes_.is_written = options_.fix_mode == FixMode::write;
    model::Report report =
        combine(inputs_, fixes_.is_written ? current_.parts : original_.parts, options_);
    for (const BinaryInput& binary : inputs_.binaries) {
      if (!binary.is_named) continue;
      report.skipped.push_back({binary.path,
                                "it was not fixed, because checking an edit takes a recompile",
                                "give its .cu files, or its compile_commands.json"});
    }
    report.fixes = std::move(fixes_);
    return report;
  }

 private:
  using Identity = std::tuple<std::string, std::uint32_t, std::string, std::string>;

  static Identity identity_of(const Finding& finding) {
    return {finding.location.file, finding.location.line, finding.rule, finding.fix.title};
  }

  /// The findings whose edits can be tried together.
  [[nodiscard]] Findings next_batch() const {
    model::Report all;
    for (std::size_t index = 0; index < inputs_.sources.size(); ++index) {
      std::ranges::copy(current_.parts[index].report.findings, std::back_inserter(all.findings));
    }
    consolidate(all);
    baseline_.remove_known(all.findings);
    std::erase_if(all.findings, [this](const Finding& finding) {
      return finding.fix.edits.empty() || given_up_.contains(identity_of(finding));
    });
    // Replacing a whole call comes first, as it makes edits to the call's arguments needless.
    if (std::ranges::count(all.findings, Measure::instructions, &Finding::measure) > 0) {
      std::erase_if(all.findings,
                    [](const Finding& each) { return each.measure != Measure::instructions; });
    }
    Findings batch;
    std::vector<model::Edit> taken;
    for (const Finding& finding : all.findings) {
      const auto collides = [&taken](const model::Edit& edit) {
        return std::ranges::any_of(taken,
                                   [&](const auto& other) { return source::collide(edit, other); });
      };
      if (std::ranges::any_of(finding.fix.edits, collides)) continue;
      std::ranges::copy(finding.fix.edits, std::back_inserter(taken));
      batch.push_back(finding);
    }
    return batch;
  }

  void give_up(const Finding& finding) {
    given_up_.insert(identity_of(finding));
    fixes_.rejected.push_back(finding);
  }

  /// Keeps the edits of `batch` that help. Returns whether there were any.
  bool attempt(const Findings& batch) {
    if (batch.empty()) return false;
    std::optional<Version> next = compile_with(batch);
    if (!next && batch.size() > 1) {
      // Once one half is kept, the other's offsets are stale, so it waits for the next round.
      const auto middle = batch.begin() + static_cast<std::ptrdiff_t>(batch.size() / 2);
      return attempt({batch.begin(), middle}) || attempt({middle, batch.end()});
    }
    Findings helpful;
    for (const Finding& finding : batch) {
      next&& has_helped(finding, current_, *next) ? helpful.push_back(finding) : give_up(finding);
    }
    if (helpful.size() < batch.size()) return attempt(helpful);
    current_ = std::move(*next);
    std::ranges::copy(batch, std::back_inserter(fixes_.applied));
    return true;
  }

  /// Nothing if the edited code doesn't compile.
  std::optional<Version> compile_with(const Findings& batch) {
    std::map<std::string, std::vector<model::Edit>> edits;
    for (const Finding& finding : batch) {
      for (const model::Edit& edit : finding.fix.edits) edits[edit.location.file].push_back(edit);
    }
    Version next = current_;
    for (const auto& [path, list] : edits) {
      std::string& text = next.texts.try_emplace(path, files_.get(path)->text()).first->second;
      text = source::apply_edits(text, list);
    }
    SourceFiles edited(files_, next.texts);
    const auto audit = [&](const LoadedModule& loaded) {
      return audit_module(loaded, edited, options_);
    };
    try {
      support::parallel_for(inputs_.sources.size(), [&](std::size_t index) {
        toolchain::Overlay overlay;
        bool is_affected = false;
        for (const auto& [recorded, file] : original_.parts[index].files) {
          const source::File* text = file.is_system ? nullptr : edited.get(file.path);
          if (text == nullptr) continue;
          overlay[recorded] = {file.path, text->text()};
          is_affected |= edits.contains(file.path);
        }
        if (is_affected)
          next.parts[index].report = visit_source(inputs_.sources[index], audit, overlay).report;
      });
    } catch (const toolchain::CompileError&) {
      return std::nullopt;
    }
    return next;
  }

  void describe_changes() {
    std::ranges::stable_sort(fixes_.applied, {}, &Finding::location);
    for (const auto& [path, text] : current_.texts) {
      fixes_.patch +=
          source::unified_diff(std::filesystem::proximate(path), files_.get(path)->text(), text);
    }
    for (std::size_t index = 0; index < inputs_.sources.size(); ++index) {
      const auto& kernels = current_.parts[index].report.kernels;
      for (const model::KernelReport& before : original_.parts[index].report.kernels) {
        const auto after = std::ranges::find(kernels, before.name, &model::KernelReport::name);
        if (after != kernels.end() && after->counts != before.counts)
          fixes_.changes.push_back({before, *after});
      }
    }
  }

  /// Edits in several files may depend on each other, so all are checked before any is written.
  void write_files() const {
    for (const auto& [path, text] : current_.texts) {
      support::check_writable(path);
      if (support::read_file(path) == files_.get(path)->text()) continue;
      throw support::Error(
          display_path(path) + " changed while it was audited, so no file was edited",
          "run the command again");
    }
    for (const auto& [path, text] : current_.texts) support::write_file(path, text);
  }

  const Inputs& inputs_;
  SourceFiles& files_;
  const Baseline& baseline_;
  const Options& options_;
  const Version original_;
  Version current_;
  std::set<Identity> given_up_;
  model::FixReport fixes_;
};

}  // namespace

model::Report fix(const Inputs& inputs, std::vector<Part> parts, SourceFiles& files,
                  const Baseline& baseline, const Options& options) {
  return Fixer(inputs, std::move(parts), files, baseline, options).run();
}

}  // namespace ulpine::audit

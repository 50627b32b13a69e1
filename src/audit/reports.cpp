#include "audit/reports.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>

#include "toolchain/nvcc.hpp"

namespace ulpine::audit {
namespace {

template <class Item>
void move_to_end(std::vector<Item>& whole, std::vector<Item>& part) {
  std::move(part.begin(), part.end(), std::back_inserter(whole));
}

template <class Item>
void unite(std::vector<Item>& whole, std::vector<Item>& part) {
  move_to_end(whole, part);
  std::sort(whole.begin(), whole.end());
  whole.erase(std::unique(whole.begin(), whole.end()), whole.end());
}

void shorten_paths(std::vector<model::Finding>& findings) {
  for (model::Finding& finding : findings) {
    finding.location.file = display_path(finding.location.file);
    for (model::Location& place : finding.related) place.file = display_path(place.file);
    for (model::Edit& edit : finding.fix.edits)
      edit.location.file = display_path(edit.location.file);
  }
}

}  // namespace

std::optional<model::Skipped> failure_of(const std::string& input,
                                         const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const toolchain::CompileError& error) {
    return model::Skipped{input, error.what(), error.remedy(), true, error.output()};
  } catch (const support::Error& error) {
    return model::Skipped{input, error.what(), error.remedy(), true};
  } catch (const std::filesystem::filesystem_error& error) {
    return model::Skipped{error.path1().empty() ? input : error.path1().string(),
                          error.code().message(), "check the path and its permissions", true};
  }
}

model::Skipped no_device_code(const std::string& input) {
  return {input, "it holds no device code",
          "audit a file that defines kernels, or that instantiates its kernel templates"};
}

model::Skipped undecodable(const std::string& input, const model::Architecture& architecture) {
  return {input, "machine code for " + architecture.name() + " can't be decoded",
          "build for an architecture from sm_70 to sm_121, or audit the PTX"};
}

void append(model::Report& whole, model::Report&& part) {
  move_to_end(whole.inputs, part.inputs);
  move_to_end(whole.kernels, part.kernels);
  move_to_end(whole.findings, part.findings);
  move_to_end(whole.skipped, part.skipped);
}

void consolidate(model::Report& report) {
  std::map<std::pair<model::Location, std::string>, model::Finding> by_place;
  for (model::Finding& finding : report.findings) {
    const auto [entry, is_new] = by_place.try_emplace({finding.location, finding.rule}, finding);
    if (is_new) continue;
    move_to_end(entry->second.costs, finding.costs);
    unite(entry->second.related, finding.related);
    unite(entry->second.statements, finding.statements);
  }
  report.findings.clear();
  for (auto& [place, finding] : by_place) {
    std::stable_sort(
        finding.costs.begin(), finding.costs.end(),
        [](const auto& left, const auto& right) { return left.weight > right.weight; });
    report.findings.push_back(std::move(finding));
  }
  std::stable_sort(
      report.findings.begin(), report.findings.end(), [](const auto& left, const auto& right) {
        return std::pair(left.level, left.weight()) > std::pair(right.level, right.weight());
      });

  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(report.skipped, [&](const model::Skipped& skipped) {
    return !seen.emplace(skipped.input, skipped.reason).second;
  });
}

std::string display_path(const std::string& path) {
  const std::string folder = std::filesystem::current_path() / "";
  std::string_view rest = path;
  if (!rest.starts_with(folder)) return path;
  for (rest.remove_prefix(folder.size()); rest.starts_with("./");) rest.remove_prefix(2);
  return rest.empty() ? "." : std::string(rest);
}

void shorten_paths(model::Report& report) {
  for (model::InputSummary& input : report.inputs) input.path = display_path(input.path);
  for (model::Skipped& skipped : report.skipped) skipped.input = display_path(skipped.input);
  for (model::KernelReport& kernel : report.kernels) {
    kernel.input = display_path(kernel.input);
    for (model::LineCounts& line : kernel.lines) line.file = display_path(line.file);
  }
  shorten_paths(report.findings);
  if (report.fixes) {
    shorten_paths(report.fixes->applied);
    shorten_paths(report.fixes->rejected);
  }
}

}  // namespace ulpine::audit

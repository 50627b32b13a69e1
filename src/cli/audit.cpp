#include "cli/audit.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "audit/audit.hpp"
#include "render/audit.hpp"
#include "rules/descriptions.hpp"
#include "support/error.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace ulpine::cli {
namespace {

using support::printable;

std::string printable_lines(std::string_view text) {
  std::string result;
  for (std::string_view line : support::split(text, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    result += printable(line) + "\n";
  }
  if (text.empty() || text.ends_with('\n')) result.pop_back();
  return result;
}

model::Architecture parse_architecture(const std::string& name) {
  auto architecture = model::Architecture::parse(name);
  if (!architecture || hardware_of(*architecture) == nullptr) {
    throw support::Error(fmt::format("--arch {} is not an architecture that ulpine knows", name),
                         "give one from sm_70 to sm_121, as in --arch sm_89");
  }
  architecture->is_virtual = false;
  return *architecture;
}

std::string rendered(const model::Report& report, const AuditCommand& command) {
  if (command.output.format == Format::json) return render::audit_json(report);
  if (command.output.format == Format::sarif) {
    return render::audit_sarif(report, rules::descriptions(), command.tool_version);
  }
  if (command.options.fix_mode == audit::FixMode::diff) {
    fmt::print(stderr, "{}", render::fixes_text(*report.fixes));
    // A patch must keep every byte, but a terminal must not get them all.
    const bool is_shown = command.output.path.empty() && isatty(STDOUT_FILENO) != 0;
    return is_shown ? printable_lines(report.fixes->patch) : report.fixes->patch;
  }
  if (command.is_brief) return render::audit_brief(report);
  return render::audit_text(report, {wants_colour(command.output), command.all_kernels});
}

void print_errors(const model::Report& report) {
  for (const model::Skipped& skipped : report.skipped) {
    if (!skipped.is_failure && !report.kernels.empty()) continue;
    fmt::print(stderr, "{}error: {}: {}\nhelp: {}\n", printable_lines(skipped.tool_output),
               printable(skipped.input), printable(skipped.reason), printable(skipped.remedy));
  }
}

}  // namespace

ExitStatus run_audit(AuditCommand command) {
  if (!command.architecture.empty()) {
    command.options.architecture = parse_architecture(command.architecture);
  }
  check_writable(command.output);
  const model::Report report = audit::run(command.options);
  // As text, an empty report would only repeat the errors.
  if (!report.kernels.empty() || command.output.format != Format::text) {
    write_report(command.output, rendered(report, command));
  }
  print_errors(report);
  if (!report.is_complete()) return ExitStatus::failed;
  const auto is_warning = [](const auto& finding) {
    return finding.level == model::Level::warning;
  };
  return std::any_of(report.findings.begin(), report.findings.end(), is_warning)
             ? ExitStatus::findings
             : ExitStatus::clean;
}

}  // namespace ulpine::cli

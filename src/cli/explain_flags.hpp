#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/explain.hpp"

namespace ulpine::cli {

inline void add_explain_command(CLI::App& app, ExitStatus& status) {
  const auto subject = std::make_shared<std::string>();
  CLI::App& flags =
      *app.add_subcommand("explain", "Say what a rule or an opcode means, and what to do");
  flags.footer("Examples:\n  ulpine explain fp64-literal\n  ulpine explain MUFU.RCP64H");
  flags.add_option("RULE-OR-OPCODE", *subject, "Without one, list them all");
  flags.callback([subject, &status] { status = run_explain(*subject); });
}

}  // namespace ulpine::cli

#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/function_flags.hpp"
#include "cli/output_flags.hpp"
#include "cli/verify.hpp"

namespace ulpine::cli {

inline void add_verify_command(CLI::App& app, ExitStatus& status) {
  CLI::App& command = *app.add_subcommand(
      "verify", "Check the library's error bounds and result bits on this CPU and GPU");
  command.footer(
      "Examples:\n"
      "  ulpine verify\n"
      "  ulpine verify log cr::log --type float --exhaustive");
  const auto options = std::make_shared<VerifyOptions>();
  add_function_flags(command, options->functions, options->type);
  add_output_flags(command, options->output, {"text", "json", "html"});
  CLI::Option* exhaustive =
      command.add_flag("--exhaustive", options->exhaustive,
                       "Try every argument of one-argument float functions, and 10^7 of the rest");
  CLI::Option* inputs =
      command.add_option("--inputs", options->input_files, "Try the calls in FILE, one a line")
          ->type_name("FILE")
          ->allow_extra_args(false)
          ->excludes(exhaustive);
  command.add_flag("--digests", options->print_digests, "Only print this CPU's digests")
      ->excludes(exhaustive, inputs, "--format");
  command.callback([options, &status] { status = run_verify(*options); });
}

}  // namespace ulpine::cli

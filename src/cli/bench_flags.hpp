#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/bench.hpp"
#include "cli/function_flags.hpp"
#include "cli/output_flags.hpp"

namespace ulpine::cli {

inline void add_bench_command(CLI::App& app, ExitStatus& status) {
  CLI::App& command = *app.add_subcommand(
      "bench", "Compare speed and error with CUDA's functions, or with libm's if there is no GPU");
  command.footer(
      "Examples:\n"
      "  ulpine bench log pow --type float\n"
      "  ulpine bench sin --range=-3.14:3.14 --format html --output sin.html");
  const auto options = std::make_shared<BenchOptions>();
  add_function_flags(command, options->functions, options->type);
  add_output_flags(command, options->output, {"text", "json", "html"});
  command
      .add_option_function<std::string>(
          "--range", [options](const std::string& range) { options->range = range; },
          "Draw the first argument from this range (default: 0.05:20)")
      ->type_name("LO:HI");
  command.callback([options, &status] { status = run_bench(*options); });
}

}  // namespace ulpine::cli

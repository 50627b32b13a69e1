#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "cli/annotate.hpp"
#include "cli/device_code_flags.hpp"
#include "cli/output_flags.hpp"

namespace ulpine::cli {

inline void add_annotate_command(CLI::App& app, const std::vector<std::string>& nvcc_flags,
                                 ExitStatus& status) {
  const auto command = std::make_shared<AnnotateCommand>();
  command->options.nvcc_flags = nvcc_flags;
  CLI::App& flags = *app.add_subcommand("annotate", "Show source lines beside their machine code");
  flags.footer(
      "Flags after `--` go to nvcc. Examples:\n"
      "  ulpine annotate kernel.cu --only fp64\n"
      "  ulpine annotate ./program --kernel softmax --line softmax.cu:40 --ptx");
  add_device_code_flags(flags, *command);
  flags.add_flag("--ptx", command->shows_ptx, "Show PTX in place of machine code");
  flags.add_option("--line", command->line, "Only code from this line, or inlined or called there")
      ->type_name("FILE:N");
  flags.add_option("--only", command->only, "Only instructions of this kind")
      ->check(CLI::IsMember({"fp64", "fp32", "fp16", "special"}));
  add_output_flags(flags, command->output, {"text", "json"});
  flags.callback([command, &status] { status = run_annotate(*command); });
}

}  // namespace ulpine::cli

#include "cli/flags.hpp"

#include "cli/output.hpp"
#include "drop_in/nvcc_flags.hpp"
#include "drop_in/proof.hpp"

namespace ulpine::cli {

ExitStatus run_flags(const FlagsCommand& command) {
  const drop_in::Choice choice = drop_in::choose(command.only, command.except);
  const std::string flags = drop_in::nvcc_flags(drop_in::find_include_folder(), choice);
  drop_in::prove_replacement(flags, choice.functions, command.nvcc_flags);
  write_report({}, flags + '\n');
  return ExitStatus::clean;
}

}  // namespace ulpine::cli

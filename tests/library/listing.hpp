// Reads the listings that machine_code.cmake makes, so the tests of machine code need no GPU.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ulpine::tests {

struct Kernel {
  int registers = 0;
  int stack_bytes = 0;
  std::string code;  ///< With its subroutines, and the encoding of each instruction.
};

/// `flags` is `default`, `fast_math` or `no_fmad`.
Kernel read_kernel(std::string_view flags, const std::string& name);

/// The opcodes among the words of `code` that use the FP64 unit or convert a double.
std::vector<std::string> fp64_instructions(const std::string& code);

/// The instructions on the shortest way from the kernel's start to its store.
std::vector<std::string> shortest_path(const Kernel& kernel);

}  // namespace ulpine::tests

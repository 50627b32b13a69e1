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

/// `listing` is `default`, `fast_math`, `no_fmad` or `shapes`.
Kernel read_kernel(std::string_view listing, const std::string& name);

/// In order, without their encodings and the padding.
std::vector<std::string> instructions(const Kernel& kernel);

/// The instructions that the kernel's first backward branch spans.
std::vector<std::string> loop_of(const Kernel& kernel);

/// The opcodes among the words of `code` that use the FP64 unit or convert a double.
std::vector<std::string> fp64_instructions(const std::string& code);

/// The instructions on the shortest way from the kernel's start to its store that has so many FMAs
/// and no call.
std::vector<std::string> shortest_path(const Kernel& kernel, std::size_t multiply_adds);

}  // namespace ulpine::tests

// Reads the listings that machine_code.cmake makes, so it needs no GPU.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "each_row.hpp"
#include "support/files.hpp"

namespace ulpine::tests {
namespace {

struct Kernel {
  int registers = 0;
  int stack_bytes = 0;
  std::string code;  ///< With its subroutines, and the encoding of each instruction.
};

/// The text from the end of `start` up to `end`, or to the last character.
std::string between(const std::string& text, const std::string& start, const std::string& end) {
  const std::size_t found = text.find(start);
  if (found == std::string::npos) throw std::runtime_error("the listing has no " + start);
  const std::size_t first = found + start.size();
  return text.substr(first, text.find(end, first) - first);
}

Kernel read_kernel(std::string_view flags, const std::string& name) {
  const std::string listing = support::read_file(fmt::format("{}/{}.sass", PROBES_FOLDER, flags));
  const std::string usage = between(listing, "Function " + name + ":\n", "\n");
  return {std::stoi(between(usage, "REG:", " ")), std::stoi(between(usage, "STACK:", " ")),
          between(listing, "Function : " + name + "\n", "..........")};
}

std::vector<std::string> fp64_instructions(const Kernel& kernel) {
  std::vector<std::string> found;
  std::istringstream words(kernel.code);
  for (std::string word; words >> word;) {
    for (const char* opcode : {"DADD", "DMUL", "DFMA", "DSETP", "DMNMX", "DMMA"}) {
      if (word.starts_with(opcode)) found.push_back(word);
    }
    for (const char* mark : {".F64", "64H"}) {
      if (word.find(mark) != std::string::npos) found.push_back(word);
    }
  }
  return found;
}

class MachineCode : public RowTest {
 protected:
  Kernel built_with(std::string_view flags) const {
    return read_kernel(flags, fmt::format("ulpine_{}", row.id));
  }
};

TEST_P(MachineCode, IsLean) {
  const Kernel kernel = built_with("default");
  EXPECT_EQ(kernel.stack_bytes, 0);
  if (row.format.is_float() && row.tier != catalogue::Tier::correctly_rounded) {
    EXPECT_THAT(fp64_instructions(kernel), testing::IsEmpty());
  }
  if (row.cuda_call.empty() && !row.register_limit) return;
  const int cuda_registers = read_kernel("default", fmt::format("cuda_{}", row.id)).registers;
  EXPECT_LE(kernel.registers, row.register_limit.value_or(std::max(cuda_registers + 2, 16)));
}

INSTANTIATE_TEST_SUITE_P(, MachineCode, every_row(), row_id);

using FixedMachineCode = MachineCode;

TEST_P(FixedMachineCode, IgnoresFlags) {
  const std::string code = built_with("default").code;
  EXPECT_THAT(code, testing::HasSubstr("STG"));
  EXPECT_TRUE(built_with("fast_math").code == code) << "compare default.sass and fast_math.sass";
  EXPECT_TRUE(built_with("no_fmad").code == code) << "compare default.sass and no_fmad.sass";
}

INSTANTIATE_TEST_SUITE_P(, FixedMachineCode, rows_with_fixed_bits(), row_id);

TEST(StrictMachineCode, IsJustTheOperationsAsWritten) {
  std::vector<std::string> found;
  std::istringstream words(read_kernel("fast_math", "strict_line").code);
  for (std::string word; words >> word;) {
    if (word.starts_with('F')) found.push_back(word);
  }
  EXPECT_THAT(found, testing::UnorderedElementsAre("FMUL", "FMUL", "FADD", "FADD"));
}

TEST(ExactMachineCode, HasNoStackAndIgnoresFlags) {
  EXPECT_THAT(fp64_instructions(read_kernel("default", "exact_f32")), testing::IsEmpty());
  for (const char* name : {"exact_f32", "exact_f64"}) {
    EXPECT_EQ(read_kernel("default", name).stack_bytes, 0);
    EXPECT_TRUE(read_kernel("fast_math", name).code == read_kernel("default", name).code) << name;
  }
}

TEST(MachineCodeChecks, FindTheFaultsOfCudasOwnFunctions) {
  EXPECT_GT(read_kernel("default", "cuda_sin_f64").stack_bytes, 0);
  EXPECT_GT(read_kernel("default", "cuda_pown_f64").registers, 24);
  EXPECT_THAT(fp64_instructions(read_kernel("default", "cuda_pown_f32")),
              testing::Contains("F2F.F64.F32"));
  EXPECT_NE(read_kernel("default", "cuda_log_f32").code,
            read_kernel("fast_math", "cuda_log_f32").code);
}

}  // namespace
}  // namespace ulpine::tests

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "each_row.hpp"
#include "listing.hpp"

namespace ulpine::tests {
namespace {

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
    EXPECT_THAT(fp64_instructions(kernel.code), testing::IsEmpty());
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

struct Budget {
  const char* id;
  std::size_t instructions;  ///< At most, with the kernel's own loads and store.
  std::size_t multiply_adds;
  std::size_t fp64;
};

// Their rare paths only add instructions. The exact count of FMAs shows that the path found is the
// usual one. The limits are for nvcc 13.0, with two instructions to spare.
TEST(HotPaths, StayWithinTheirBudgets) {
  const Budget budgets[] = {
      {"log_f32", 40, 10, 0},  {"log_f64", 51, 8, 12},   {"exp_f32", 36, 10, 0},
      {"exp_f64", 48, 9, 9},   {"pow_f32", 75, 15, 0},   {"pow_f64", 95, 21, 31},
      {"sin_f32", 49, 14, 0},  {"sin_f64", 55, 13, 16},  {"cos_f32", 49, 14, 0},
      {"cos_f64", 56, 13, 16}, {"pown_3_f32", 29, 2, 0}, {"pown_3_f64", 25, 2, 4}};
  for (const Budget& budget : budgets) {
    SCOPED_TRACE(budget.id);
    const auto path = shortest_path(read_kernel("default", fmt::format("ulpine_{}", budget.id)));
    const std::string code = fmt::format("{}", fmt::join(path, "\n"));
    EXPECT_LE(path.size(), budget.instructions) << code;
    EXPECT_THAT(path,
                testing::Contains(testing::ContainsRegex("[FD]FMA")).Times(budget.multiply_adds));
    EXPECT_EQ(fp64_instructions(code).size(), budget.fp64);
  }
}

TEST(StrictMachineCode, IsJustTheOperationsAsWritten) {
  std::vector<std::string> found;
  std::istringstream words(read_kernel("fast_math", "strict_line").code);
  for (std::string word; words >> word;) {
    if (word.starts_with('F')) found.push_back(word);
  }
  EXPECT_THAT(found, testing::UnorderedElementsAre("FMUL", "FMUL", "FADD", "FADD"));
}

TEST(ExactMachineCode, HasNoStackAndIgnoresFlags) {
  EXPECT_THAT(fp64_instructions(read_kernel("default", "exact_f32").code), testing::IsEmpty());
  for (const char* name : {"exact_f32", "exact_f64"}) {
    EXPECT_EQ(read_kernel("default", name).stack_bytes, 0);
    EXPECT_TRUE(read_kernel("fast_math", name).code == read_kernel("default", name).code) << name;
  }
}

TEST(MachineCodeChecks, FindTheFaultsOfCudasOwnFunctions) {
  EXPECT_GT(read_kernel("default", "cuda_sin_f64").stack_bytes, 0);
  EXPECT_GT(read_kernel("default", "cuda_pown_f64").registers, 24);
  EXPECT_THAT(fp64_instructions(read_kernel("default", "cuda_pown_f32").code),
              testing::Contains("F2F.F64.F32"));
  EXPECT_NE(read_kernel("default", "cuda_log_f32").code,
            read_kernel("fast_math", "cuda_log_f32").code);
}

}  // namespace
}  // namespace ulpine::tests

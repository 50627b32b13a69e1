// The kernels of bench/shapes.cu, in which a call must be a good neighbour. The limits are for
// nvcc 13.0.

#include <gmock/gmock.h>

#include <algorithm>

#include "listing.hpp"

namespace ulpine::tests {
namespace {

Kernel ours(const std::string& shape) { return read_kernel("shapes", "ulpine_" + shape); }
Kernel cudas(const std::string& shape) { return read_kernel("shapes", "cuda_" + shape); }

std::ptrdiff_t count_in_loop(const std::string& shape, const std::string& opcode) {
  return std::ranges::count_if(loop_of(ours(shape)), [&](const std::string& instruction) {
    return instruction.find(opcode) != std::string::npos;
  });
}

TEST(Shapes, ManyCallsTakeLessCodeThanCudas) {
  EXPECT_EQ(count_in_loop("many_exps", "LDG"), 48);
  EXPECT_LE(instructions(ours("many_exps")).size(), instructions(cudas("many_exps")).size());
}

// Each call reads its table, or the special-function unit, a known number of times.
TEST(Shapes, EqualCallsMerge) {
  EXPECT_EQ(count_in_loop("repeated", "LDG"), 1);
  EXPECT_EQ(count_in_loop("repeated_float", "MUFU.LG2"), 1);
  EXPECT_EQ(count_in_loop("repeated_sqrt", "MUFU.RSQ64H"), 1);
  EXPECT_EQ(count_in_loop("one_base", "LDG.E.128"), 1) << "the table of logarithms";
  EXPECT_EQ(count_in_loop("sin_and_cos", "CALL"), 1) << "the reduction of huge angles";
  EXPECT_EQ(count_in_loop("sin_and_cos_float", "CALL"), 1);
}

TEST(Shapes, InvariantCallsLeaveTheLoop) {
  EXPECT_EQ(count_in_loop("invariant_exp", "LDG"), 0);
  EXPECT_EQ(count_in_loop("invariant_pow", "LDG.E.128"), 0);
  EXPECT_EQ(count_in_loop("invariant_sqrt", "MUFU.RSQ64H"), 0);
  EXPECT_EQ(count_in_loop("invariant_float", "MUFU.LG2"), 0);
}

TEST(Shapes, LoopsStayWithinTheirBudgets) {
  // With the instructions of their rare paths, and two to spare.
  const std::pair<const char*, std::size_t> budgets[] = {
      {"once", 32},         {"repeated", 35},          {"repeated_sqrt", 108},
      {"invariant_exp", 6}, {"invariant_log", 35},     {"one_base", 137},
      {"sin_and_cos", 65},  {"sin_and_cos_float", 48}, {"square", 68},
      {"square_float", 76}, {"vanishing_float", 77}};
  for (const auto& [shape, budget] : budgets)
    EXPECT_LE(loop_of(ours(shape)).size(), budget) << shape;
}

TEST(Shapes, ConstantCallsStayWithinTheirBudget) {
  EXPECT_LE(instructions(ours("constants")).size(), 271);
}

}  // namespace
}  // namespace ulpine::tests

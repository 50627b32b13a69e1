// Text that is far longer or deeper than a fuzzer's inputs. A binary may name any file as its
// source, so nvcc has not always accepted what the audit parses.

#include <fmt/core.h>

#include "harness.hpp"

namespace ulpine::test {
namespace {

/// `pattern` so many times, with `{0}` as the count so far and `{1}` as the next.
std::string repeated(std::string_view pattern, int times) {
  std::string text;
  for (int count = 0; count < times; ++count) {
    text += fmt::format(fmt::runtime(pattern), count, count + 1);
  }
  return text;
}

/// Audits a kernel that widens a float on the first line of `k.cu`, followed by `rest` and `code`.
void expect_quick_finding(const std::string& rest, const std::string& code = "") {
  const Scratch scratch;
  scratch.write("k.cu", "void k(float* v) { *v *= 0.1; }\n" + rest);
  scratch.write_ptx(
      "sm_90",
      "cvt.f64.f32 %fd1, %f1; mul.f64 %fd2, %fd1, 0.1; cvt.rn.f32.f64 %f2, %fd2;\n" + code);
  const ProcessResult result = support::run_process(
      {"prlimit", "--cpu=5", "--data=1500000000", ULPINE_PROGRAM, "audit", scratch / "k.ptx"});
  EXPECT_EQ(result.status, 1) << rest.substr(0, 40) << result.errors;
  EXPECT_THAT(result.output, HasSubstr("warning[fp64-literal]")) << rest.substr(0, 40);
}

TEST(Extremes, OperatorsWithoutOperandsDoNotExhaustTheStack) {
  for (const char* mark : {"= ", "? "}) expect_quick_finding(repeated(mark, 200'000));
}

TEST(Extremes, BrokenCodeIsNotParsedAgainAndAgain) {
  expect_quick_finding(repeated("{{namespace}}{{", 60) + repeated("}}", 60));
  expect_quick_finding(repeated("struct a: ", 100'000));
  expect_quick_finding("template <class T> struct A {" +
                       repeated("using a{0} = T; void f() {{}}", 40'000));
}

TEST(Extremes, MacrosExpandWithinALimit) {
  expect_quick_finding("#define P(x) " + repeated("x##x ", 20'000) + "\nP(" +
                       repeated("; ", 20'000) + ")");
  expect_quick_finding("#define P " + repeated("a", 500) + repeated("##b", 2'000) + "\n" +
                       repeated("P ", 20'000));
  expect_quick_finding("#define P(x) " + repeated("x ", 50'000) + "\n" + repeated("P() ", 50'000));
}

TEST(Extremes, LongChainOfIntrinsicsIsWalkedOnce) {
  expect_quick_finding("", repeated("sin.approx.f32 %a{1}, %a{0};\n", 50'000));
}

}  // namespace
}  // namespace ulpine::test

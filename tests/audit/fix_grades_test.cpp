// Which edits are safe, unsafe or refused, and how reports say so.

#include <map>

#include "fix_harness.hpp"

namespace ulpine::test {
namespace {

/// A line that ends in `// GRADE: TEXT` must have a finding whose fix has that grade, and TEXT in
/// its title or its reason. Such a line has no edit of a better grade.
void expect_grades(const std::string& source, const Words& flags = {}) {
  const Scratch scratch;
  scratch.write("k.cu", source);
  const Json report = scratch.audit(Words{"k.cu", "--"} + flags);
  ASSERT_EQ(report["status"], 1) << report["skipped"];
  std::map<int, Words> found;
  for (const Json& finding : report["findings"]) {
    const Json& fix = finding["fix"];
    EXPECT_EQ(fix["edits"].empty(), fix["safety"].is_null());
    const std::string grade = fix["safety"].is_null() ? "none" : fix["safety"];
    const bool is_exact = fix["changes_results"] == false;
    found[finding["line"]].push_back((is_exact ? "exact" : grade) + ": " + fix["title"].dump() +
                                     fix["reason"].dump());
  }
  int number = 0;
  for (const std::string_view line : support::split(source, '\n')) {
    const Words& fixes = found[++number];
    const std::size_t comment = line.find("// ");
    if (comment == line.npos) continue;
    const std::size_t colon = line.find(": ", comment);
    const std::string grade(line.substr(comment + 3, colon - comment - 3));
    const std::string text(line.substr(colon + 2));
    using testing::StartsWith;
    EXPECT_THAT(fixes, testing::Contains(testing::AllOf(StartsWith(grade), HasSubstr(text))))
        << line;
    if (grade == "unsafe") {
      EXPECT_THAT(fixes, testing::Each(Not(StartsWith("safe")))) << line;
    }
  }
}

TEST(FixGrades, EachRiskIsNamed) {
  expect_grades(R"(#include <cstdio>
#define SHOW(e) (name[0] = #e, e)
template <class T> __device__ float own(T x) { return x - 1; }
__device__ float own(float x) { return own(x * 1.1); }  // none: could come to call itself
template <class T> __device__ auto natural(T x) { return ::exp(x); }
template <int N> __device__ float scaled(float x) { return x * (0.1 * x + N); }  // safe: 0.1f
struct Counter { float v; int reads; __device__ float operator[](int) { ++reads; return v; } };
__global__ void k(float* v, int* n, unsigned char* byte, volatile float* port, Counter c,
                  const char** name) {
  v[0] = v[1] * 0.1;                                   // safe: 0.1f
  v[2] = v[3] * M_PI;                                  // safe: float(M_PI)
  v[4] = pow(v[5], 2);                                 // safe: v[5] * v[5]
  v[6] = v[7] * 1e-60;                                 // unsafe: 1e-60 becomes 0
  v[8] = v[9] / (1e25 * 1e25);                         // unsafe: overflows
  v[10] = v[11] * 0.99999999;                          // unsafe: 0.99999999 becomes 1
  v[12] = v[13] * 1e-30 * 1e-30 * 1e30 * 1e30;         // unsafe: it gives 0 in place of 1
  v[14] = 1.0 - min(-v[15], 0.99999);                  // unsafe: `0.99999` is chosen
  v[16] = v[17] * 0.3 + n[0];                          // unsafe: 16777217 becomes 16777216
  v[18] = v[19] * 0.7 + byte[0] + threadIdx.x + n[1] % 9;  // safe: 0.7f
  for (int i = 0; i < 300; ++i) v[i + 100] *= 0.9 * i;  // safe: 0.9f
  v[20] = pow(v[21], n[2]);                            // unsafe: 24 bits
  n[3] = v[22] * 0.11;                                 // unsafe: rounded to an integer
  v[23] = floorf(v[24] * 0.12);                        // unsafe: rounded to an integer
  n[4] = lroundf(v[25] * 0.13);                        // unsafe: rounded to an integer
  v[26] = exp((double)v[27]);                          // safe: cast to `float`
  v[28] = sqrt((double)v[29] * v[29] + v[30] * v[30]);  // unsafe: the cast to double
  v[31] = log(1.0 + exp(v[32] * 0.14));                // unsafe: exp(89) is infinite
  v[33] = 1.0 / (1.0 + exp(v[34] * 0.15));             // safe: 0.15f
  n[5] = v[35] * 0.16 == v[36];                        // unsafe: equality
  v[37] = powf(v[38], 1.0f / 3);                       // unsafe: cbrt(-8) is -2
  v[39] = own(v[40]) + scaled<4>(v[41]);
  v[42] = natural(0.5 * v[43]);                        // unsafe: `natural` may do something else
  v[44] = SHOW(v[45] * 0.17);                          // unsafe: makes a string
  v[46] = powf(port[0], 2.0f);                         // none: repeat a volatile read
  v[47] = powf(c[0], 2.0f);                            // none: repeat a volatile read or a call
  v[48] = powf(n[6], -1);                              // none: with the base as a float
  v[49] = sin(v[50] * 0.18);                           // safe: 0.18f
  float bin = v[51] * 0.19;                         // unsafe: `bin` is later rounded
  float shifted = bin + v[52];
  n[7] = shifted;
  float weight = v[53] * 0.21;                         // safe: 0.21f
  n[8] = weight > v[54];
  v[55] = 6.674e-11 * v[56] * v[57] / v[58];           // unsafe: may leave float's range
  v[59] = 1.38e-23 * v[60];                            // safe: 1.38e-23f
  v[61] = sin(2 * M_PI * 44100 * v[62]);               // unsafe: spans many turns
})");
}

TEST(FixGrades, FastMathIsSafeOnlyOnAKnownDomain) {
  expect_grades(R"(__global__ void k(float* v) {
  v[0] = sin(v[1] * 0.1);                    // unsafe: only on [-pi, pi]
  v[2] = v[3] * sin(threadIdx.x * 0.003);    // safe: 0.003f
  v[4] = pow(v[5], 5.0);                     // unsafe: NaN for a negative base
  v[6] = pow(fabsf(v[7]), 2.2);              // safe: 2.2f
  v[8] = pow(v[9], 2);                       // safe: v[9] * v[9]
})",
                {"--use_fast_math"});
}

TEST(FixGrades, OnlyOneExactOperationLeavesResultsAsTheyAre) {
  expect_grades(R"(__global__ void k(float* v) {
  v[0] = v[1] * 0.5;         // exact: 0.5f
  v[2] = v[3] * 0.1;         // safe: 0.1f
  v[4] = v[5] * 3.0 + v[6];  // safe: 3.0f
})",
                {"-G"});
}

constexpr std::string_view one_of_each = R"(__global__ void k(float* v, int* n) {
  v[0] = v[1] * <<0.1|0.1f>>;
  n[0] = v[2] * <<0.3|0.3f>>;
})";

TEST(FixGrades, UnsafeEditIsShownEverywhereAndMadeOnRequest) {
  const Scratch scratch;
  scratch.write("k.cu", side_of(std::string(one_of_each), false));
  const ProcessResult diff = scratch.ulpine({"audit", "k.cu", "--diff"});
  EXPECT_THAT(diff.output, testing::AllOf(HasSubstr("0.1f"), Not(HasSubstr("0.3f"))));
  EXPECT_THAT(diff.errors, HasSubstr("would fix k.cu:2:17: write `0.1f` (safe"));
  EXPECT_THAT(diff.errors,
              HasSubstr("left k.cu:3:17: write `0.3f` (unsafe: the result is rounded"));

  const Json log = Json::parse(scratch.ulpine({"audit", "k.cu", "--format", "sarif"}).output);
  std::map<int, std::string> grades;
  for (const Json& result : log["runs"][0]["results"]) {
    grades[result["locations"][0]["physicalLocation"]["region"]["startLine"]] =
        result["fixes"][0]["properties"]["safety"];
  }
  EXPECT_THAT(grades, testing::ElementsAre(std::pair(2, "safe"), std::pair(3, "unsafe")));

  const Json report = scratch.audit({"k.cu", "--unsafe-fixes"});
  EXPECT_EQ(scratch.read("k.cu"), side_of(std::string(one_of_each), true));
  EXPECT_EQ(report["fixes"]["applied"][1]["fix"]["safety"], "unsafe");
}

TEST(FixGrades, NewWarningMakesAnEditUnsafe) {
  const Scratch scratch;
  const std::string marked = R"(__host__ __device__ inline float f(float x, int n) {
  return x * 0.3 + n % 256;
}
__global__ void k(float* v, short n) { v[0] = f(v[1], n); }
__global__ void plain(float* v) { v[0] = v[1] * <<0.1|0.1f>>; }
float host(float x) { return f(x, 1); }
)";
  scratch.write("k.cu", side_of(marked, false));
  const Json report = scratch.audit({"k.cu", "--fix", "--", "-Xcompiler", "-Wconversion"});
  EXPECT_THAT(scratch.read("k.cu"), HasSubstr("x * 0.3 + n"));
  EXPECT_THAT(scratch.read("k.cu"), HasSubstr("0.1f"));
  EXPECT_THAT(report["fixes"]["withheld"][0]["fix"]["reason"], HasSubstr("new warning at k.cu:2"));
}

TEST(FixGrades, BinaryGetsAdviceButNoEdit) {
  const Scratch scratch;
  scratch.write("k.cu", side_of(std::string(one_of_each), false));
  scratch.nvcc({"-cubin", "-lineinfo", "k.cu"});
  const Json fix = scratch.audit({"k.cubin"})["findings"][0]["fix"];
  EXPECT_EQ(fix["edits"], Json::array());
  EXPECT_THAT(fix["reason"], HasSubstr("only an audit of a source"));
}

}  // namespace
}  // namespace ulpine::test

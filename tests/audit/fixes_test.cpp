// --fix and --diff, and what an interruption leaves behind.

#include <fmt/core.h>

#include <csignal>

#include "harness.hpp"

namespace ulpine::test {
namespace {

std::string fixed(const std::string& source) {
  const Scratch scratch;
  scratch.write("k.cu", source);
  const Json report = scratch.audit({"k.cu", "--fix"});
  EXPECT_NE(report["status"], 2) << report["skipped"];
  return scratch.read("k.cu");
}

/// Turns each `<<old|new>>` into one of its two sides.
std::string side_of(std::string text, bool is_new) {
  for (std::size_t start = 0; (start = text.find("<<")) != text.npos;) {
    const std::size_t middle = text.find('|', start);
    const std::size_t end = text.find(">>", middle);
    text.replace(start, end + 2 - start,
                 is_new ? text.substr(middle + 1, end - middle - 1)
                        : text.substr(start + 2, middle - start - 2));
  }
  return text;
}

void expect_fix(const std::string& marked) {
  EXPECT_EQ(fixed(side_of(marked, false)), side_of(marked, true));
}

TEST(Fixes, EachRulesEditIsMadeAndRepeatedUntilNoneIsLeft) {
  expect_fix(R"(#include <cmath>
#define RATE <<0.35|0.35f>>
typedef float real;
__global__ void k(float* v, real* r, int n) {
  v[0] = <<0.5|0.5f>> * v[1] * v[2] + <<1e-3|1e-3f>>;
  v[3] = v[4] * RATE + v[5] / <<M_PI|float(M_PI)>>;
  v[6] = exp((<<double|float>>)v[7]);
  v[8] = std::pow(v[9], <<n|float(n)>>);
  v[10] = v[11] / <<pow(v[12] - 1, 2)|((v[12] - 1) * (v[12] - 1))>>;
  v[13] = <<pow(pow(v[14], 0.5), 1.0 / 3)|cbrt(sqrt(v[14]))>> * <<0.1|0.1f>>;
  v[15] = v[16] * 0.5;
  v[17] = (<<powf(v[18], 3.0f)|v[18] * v[18] * v[18]>>);
  r[0] = r[1] * <<0.1|real(0.1)>>;
})");
}

TEST(Fixes, CauseThatSharedAnothersCodeIsFoundInALaterRound) {
  expect_fix(R"(__global__ void k(float* v, float x) {
  v[0] = 2 / (1 + exp((x + <<33.5|33.5f>>) / 10));
  v[1] = 2 / (1 + exp((x + <<33.5|33.5f>>) / 10));
})");
}

TEST(Fixes, EditIsKeptWhenItLetsALoopUnroll) {
  expect_fix(R"(__global__ void k(float* out, const float* x, const float* mean, int rows, int n) {
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < n; ++i) *out += <<powf(x[row * n + i] - *mean, 2)|(x[row * n + i] - *mean) * (x[row * n + i] - *mean)>>;
  }
})");
}

TEST(Fixes, PrecisionThatIsNeededIsKept) {
  expect_fix(R"(#define PI 3.14159265358979
template <class T>
__global__ void damp(T* v) { v[0] = v[1] * <<0.3|T(0.3)>>; }
template __global__ void damp(float*);
template __global__ void damp(double*);
template <class T>
__global__ void shrink(T* v) { v[0] = v[1] * 0.3; }
template __global__ void shrink(float*);
template __global__ void shrink(int*);
double circumference(double radius) { return 2 * PI * radius; }
__global__ void k(float* v, double* d, int* i) {
  v[0] = v[1] * <<PI|float(PI)>>;
  double total = 0.1;
  for (int at = 0; at < *i; ++at) total += v[at] * 0.1;
  v[2] = total;
  v[3] = v[4] * 1e-300;
  v[5] = powf(i[1], 2.0f) / 3;
  v[6] = powf(v[i[2]++], 2.0f);
  d[0] = pow(v[7], 2);
})");
}

TEST(Fixes, EditThatDoesNotHelpOrCompileIsLeftOut) {
  const Scratch scratch;
  const std::string marked = R"(#include <math_constants.h>
__global__ void k(float* v, float sqrtf) {
  v[0] = v[1] * CUDART_THIRD * 0.1;
  v[2] = powf(v[3], 0.5f);
  v[4] = v[5] * <<0.1|0.1f>>;
})";
  scratch.write("k.cu", side_of(marked, false));
  const Json report = scratch.audit({"k.cu", "--fix"});
  EXPECT_EQ(scratch.read("k.cu"), side_of(marked, true));
  EXPECT_EQ(report["status"], 1);
  EXPECT_EQ(report["fixes"]["rejected"].size(), 2);
  const Json change = report["fixes"]["changes"][0];
  EXPECT_EQ(change["before"]["instructions"]["fp64"].get<int>() - 3,
            change["after"]["instructions"]["fp64"]);
}

TEST(Fixes, HeadersAreEditedButNeverSystemOnes) {
  const Scratch scratch;
  const std::string vendor = "__device__ inline float tenth(float x) { return x * 0.1; }\n";
  scratch.write("vendor/tenth.h", vendor);
  scratch.write("include/third.h",
                "#define GAIN 0.7\n__device__ float third(float x) { return x * 0.3; }\n");
  const std::string marked =
      "#include <tenth.h>\n#include <third.h>\n__global__ void k(float* v) {\n"
      "  v[0] = tenth(v[1]);\n  v[2] = third(v[3]);\n  v[4] *= <<GAIN|float(GAIN)>>;\n}\n";
  scratch.write("k.cu", side_of(marked, false));
  EXPECT_EQ(scratch.audit({"k.cu", "--fix", "--", "-Iinclude", "-isystem", "vendor"})["status"], 0);
  EXPECT_EQ(scratch.read("vendor/tenth.h"), vendor);
  EXPECT_THAT(scratch.read("include/third.h"),
              testing::AllOf(HasSubstr("0.7\n"), HasSubstr("0.3f")));
  EXPECT_EQ(scratch.read("k.cu"), side_of(marked, true));
}

TEST(Fixes, EncodingsGiveTheSameFindingAndAreKept) {
  const Scratch scratch;
  const Words variants{
      "__global__ void k0(float* v) { /* e */ *v *= <<0.1|0.1f>>; }\n",
      "\xEF\xBB\xBF__global__ void k1(float* v) { /* \xC3\xA9 */ *v *= <<0.1|0.1f>>; }\r\n// \r\n",
      "__global__\tvoid k2(float* v) { /* \xE9 */ *v *=\t<<0.1|0.1f>>; }"};
  Words names;
  for (const std::string& variant : variants) {
    scratch.write(names.emplace_back(fmt::format("k {}.cu", names.size())),
                  side_of(variant, false));
  }
  const auto mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(scratch / names[0], mode);

  const Json proposal = scratch.audit(names + Words{"--diff"});
  ASSERT_EQ(proposal["findings"].size(), variants.size());
  for (const Json& finding : proposal["findings"]) {
    EXPECT_EQ(finding["line"], 1);
    EXPECT_EQ(finding["column"], 46) << finding["file"];
  }
  scratch.write("fix.patch", scratch.ulpine(Words{"audit", "--diff"} + names).output);
  for (const std::string& name : names) scratch.write("copy/" + name, scratch.read(name));
  scratch.run({"patch", "--binary", "-p1", "-d", "copy", "-i", "../fix.patch"});

  EXPECT_EQ(scratch.ulpine(Words{"audit", "--fix"} + names).status, 0);
  for (std::size_t at = 0; at < names.size(); ++at) {
    EXPECT_EQ(scratch.read(names[at]), side_of(variants[at], true));
    EXPECT_EQ(scratch.read("copy/" + names[at]), side_of(variants[at], true));
  }
  EXPECT_EQ(fs::status(scratch / names[0]).permissions(), mode);
}

/// Fixes k.cu with an nvcc that runs a shell command when it is asked for the recompile.
ProcessResult fix_with_hook(const Scratch& scratch, const std::string& hook) {
  scratch.write("bin/nvcc",
                fmt::format("#!/bin/sh\nif [ -e ran ]; then\n{}\nfi\ntouch ran\nexec '{}' \"$@\"\n",
                            hook, ULPINE_NVCC));
  fs::permissions(scratch / "bin/nvcc", fs::perms::owner_all);
  fs::create_directory(scratch / "tmp");
  const std::string path =
      fmt::format("PATH={}:{}", (scratch / "bin").string(), std::getenv("PATH"));
  return support::run_process(
      {"env", "--default-signal=INT", ULPINE_PROGRAM, "audit", "k.cu", "--fix"}, scratch / "",
      {path, "TMPDIR=" + (scratch / "tmp").string()});
}

constexpr std::string_view scale = "__global__ void k(float* v) { *v *= 0.1; }\n";

TEST(Fixes, FileThatChangedMeanwhileIsNotEdited) {
  const Scratch scratch;
  scratch.write("k.cu", scale);
  const ProcessResult result = fix_with_hook(scratch, "echo // saved >> k.cu");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.errors, HasSubstr("k.cu changed while it was audited"));
  EXPECT_EQ(scratch.read("k.cu"), std::string(scale) + "// saved\n");
}

TEST(Fixes, InterruptionLeavesNoProcessAndNoFile) {
  const Scratch scratch;
  scratch.write("k.cu", scale);
  const ProcessResult result = fix_with_hook(
      scratch, "touch \"$TMPDIR/draft\"; sleep 60 & echo $! > child; kill -INT $PPID; wait");
  expect_nothing_left(scratch, result, SIGINT);
  EXPECT_EQ(scratch.read("k.cu"), scale);
}

}  // namespace
}  // namespace ulpine::test

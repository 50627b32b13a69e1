// What --fix does to files, and what a failure or an interruption leaves behind.

#include <fmt/core.h>
#include <sys/xattr.h>

#include <algorithm>
#include <csignal>

#include "fix_harness.hpp"

namespace ulpine::test {
namespace {

TEST(FixFiles, EncodingsGiveTheSameFindingAndAreKept) {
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

  scratch.write("fix.patch", scratch.ulpine(Words{"audit", "--diff"} + names).output);
  for (const std::string& name : names) scratch.write("copy/" + name, scratch.read(name));
  scratch.run({"patch", "--binary", "-p1", "-d", "copy", "-i", "../fix.patch"});

  const Json report = scratch.audit(names + Words{"--fix"});
  EXPECT_EQ(report["status"], 0);
  ASSERT_EQ(report["fixes"]["applied"].size(), variants.size());
  for (const Json& finding : report["fixes"]["applied"]) {
    EXPECT_EQ(finding["line"], 1);
    EXPECT_EQ(finding["column"], 46) << finding["file"];
  }
  for (std::size_t at = 0; at < names.size(); ++at) {
    EXPECT_EQ(scratch.read(names[at]), side_of(variants[at], true));
    EXPECT_EQ(scratch.read("copy/" + names[at]), side_of(variants[at], true));
  }
  EXPECT_EQ(fs::status(scratch / names[0]).permissions(), mode);
}

TEST(FixFiles, CarriageReturnAloneEndsALine) {
  std::string marked = R"(// A comment ends with its line.
#define RATE \
  <<0.35|0.35f>>
__global__ void k(float* v) {
#if 0
  v[0] = 'a;
#endif
  v[1] = v[2] * RATE;
  v[3] = v[4] * <<0.1|0.1f>>;
  v[5] = v[6] * 0.7;  // ulpine: ignore[fp64-literal]
}
)";
  std::ranges::replace(marked, '\n', '\r');
  const Scratch scratch;
  scratch.write("k.cu", side_of(marked, false));
  const Json report = scratch.audit({"k.cu", "--fix"});
  EXPECT_EQ(scratch.read("k.cu"), side_of(marked, true));
  ASSERT_EQ(report["fixes"]["applied"].size(), 2);
  EXPECT_EQ(report["fixes"]["applied"][1]["line"], 9);
  EXPECT_EQ(report["fixes"]["applied"][1]["column"], 17);
  EXPECT_EQ(report["suppressed"], 1);
}

/// Writes k.cu, and the headers a.h and b.h. Each has one literal to fix.
void write_three_files(const Scratch& scratch, const std::string& padding = "") {
  scratch.write("a.h", "__device__ float a(float x) { return x * 0.1; }\n");
  scratch.write("b.h", "__device__ float b(float x) { return x * 0.3; }\n" + padding);
  scratch.write("k.cu",
                "#include \"a.h\"\n#include \"b.h\"\n"
                "__global__ void k(float* v) { v[0] = a(v[1]) + b(v[2]);\n v[3] *= 0.7; }\n");
}

TEST(FixFiles, LinksAndAttributesAreKeptAndReadOnlyFileIsLeft) {
  const Scratch scratch;
  write_three_files(scratch);
  fs::create_hard_link(scratch / "a.h", scratch / "link.h");
  fs::permissions(scratch / "b.h", fs::perms::owner_read);
  const fs::path source = scratch / "k.cu";
  const bool has_attribute = setxattr(source.c_str(), "user.origin", "kept", 4, 0) == 0;

  const ProcessResult result = scratch.ulpine({"audit", "k.cu", "--fix"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, HasSubstr("b.h is read-only"));
  EXPECT_THAT(scratch.read("b.h"), HasSubstr("0.3;"));
  EXPECT_THAT(scratch.read("link.h"), HasSubstr("0.1f;"));
  EXPECT_TRUE(fs::equivalent(scratch / "a.h", scratch / "link.h"));
  EXPECT_THAT(scratch.read("k.cu"), HasSubstr("0.7f;"));
  if (!has_attribute) GTEST_SKIP() << "this file system has no extended attributes";
  std::string value(4, ' ');
  EXPECT_EQ(getxattr(source.c_str(), "user.origin", value.data(), value.size()), 4);
  EXPECT_EQ(value, "kept");
}

/// Fixes k.cu with an nvcc that runs a shell command whenever it has built an object.
ProcessResult fix_with_hook(const Scratch& scratch, const std::string& hook) {
  scratch.write("bin/nvcc",
                fmt::format("#!/bin/sh\n'{}' \"$@\" || exit\nif [ \"$1\" = -c ]; then\n{}\nfi\n",
                            ULPINE_NVCC, hook));
  fs::permissions(scratch / "bin/nvcc", fs::perms::owner_all);
  fs::create_directory(scratch / "tmp");
  const std::string path =
      fmt::format("PATH={}:{}", (scratch / "bin").string(), std::getenv("PATH"));
  return support::run_process(
      {"env", "--default-signal=INT", ULPINE_PROGRAM, "audit", "k.cu", "--fix"}, scratch / "",
      {path, "TMPDIR=" + (scratch / "tmp").string()});
}

TEST(FixFiles, FailedWriteRestoresTheOthers) {
  const Scratch scratch;
  write_three_files(scratch, std::string(8000, '\n'));
  const Words before{scratch.read("a.h"), scratch.read("b.h"), scratch.read("k.cu")};
  const ProcessResult result = fix_with_hook(scratch, "prlimit --pid $PPID --fsize=4000");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.errors, HasSubstr("cannot write b.h: File too large; no file was changed"));
  EXPECT_EQ((Words{scratch.read("a.h"), scratch.read("b.h"), scratch.read("k.cu")}), before);
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch / ""), {}), 5);  // With bin and tmp.
}

constexpr std::string_view scale = "__global__ void k(float* v) { *v *= 0.1; }\n";

TEST(FixFiles, FileThatChangedMeanwhileIsNotEdited) {
  const Scratch scratch;
  scratch.write("k.cu", scale);
  const ProcessResult result = fix_with_hook(scratch, "echo // saved >> k.cu");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.errors, HasSubstr("k.cu changed while it was audited"));
  EXPECT_EQ(scratch.read("k.cu"), std::string(scale) + "// saved\n");
}

TEST(FixFiles, InterruptionLeavesNoProcessAndNoFile) {
  const Scratch scratch;
  scratch.write("k.cu", scale);
  const ProcessResult result = fix_with_hook(
      scratch, "touch \"$TMPDIR/draft\"; sleep 60 & echo $! > child; kill -INT $PPID; wait");
  expect_nothing_left(scratch, result, SIGINT);
  EXPECT_EQ(scratch.read("k.cu"), scale);
}

}  // namespace
}  // namespace ulpine::test

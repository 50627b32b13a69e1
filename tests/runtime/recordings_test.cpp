// `profile` and `watch`, on recordings from an H100 and, where there is a GPU, on a new one.

#include <sstream>

#include "run_harness.hpp"
#include "runtime/shell.hpp"

namespace ulpine::test {
namespace {

using testing::ContainsRegex;

Json profile(const std::string& name, const Words& more = {}) {
  return report_of(Scratch(), "profile", Words{"--from", recordings() / name} + more);
}

/// Copies a recording to `recording`, with `from` replaced in its text files.
void copy_recording(const Scratch& scratch, const std::string& name, const std::string& from,
                    const std::string& to) {
  for (const fs::path& file : fs::directory_iterator(recordings() / name)) {
    const std::string bytes = support::read_file(file);
    scratch.write("recording" / file.filename(),
                  file.extension() == ".cubin" ? bytes : runtime::replaced(bytes, from, to));
  }
}

/// The element of `items` that is on `line` and, if one is given, calls `function`.
Json on_line(const Json& items, int line, const std::string& function = "") {
  for (const Json& item : items) {
    if (item["line"] == line && (function.empty() || item["function"] == function)) return item;
  }
  throw std::runtime_error("nothing is on line " + std::to_string(line));
}

TEST(Profile, DoubleLogIs44FlopsAndTheSeedOfADivision) {
  const ProcessResult result = Scratch().ulpine({"profile", "--from", recordings() / "double_log"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, HasSubstr("44  FP64 flops  8 DADD + 2 x 16 DFMA + 4 DMUL"));
  EXPECT_THAT(result.output,
              HasSubstr("1  special     MUFU.RCP64H, the seed of a double division"));
  EXPECT_THAT(result.output, Not(HasSubstr("~")));
}

TEST(Profile, TotalsEqualThoseOfNsightCompute) {
  std::istringstream table(support::read_file(recordings() / "nsight_compute.tsv"));
  int programs = 0;
  for (std::string line; std::getline(table, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream row(line);
    std::string name;
    std::uint64_t count = 0;
    row >> name >> count;
    const Json total = profile(name)["total"];
    EXPECT_EQ(total["instructions"]["total"], count) << name;
    for (const char* opcode : {"DADD", "DMUL", "DFMA", "FADD", "FMUL", "FFMA"}) {
      row >> count;
      EXPECT_EQ(total["opcodes"].value(opcode, std::uint64_t{0}), count) << name << " " << opcode;
    }
    ++programs;
  }
  EXPECT_EQ(programs, 5);
}

class ProfileOfLinking : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Profile, ProfileOfLinking, testing::Values("mixed", "mixed_rdc"));

TEST_P(ProfileOfLinking, LinesAddUpAndShareASubroutineByTheirCalls) {
  const Json report = profile(GetParam());
  for (const Json& kernel : report["kernels"]) {
    for (const auto& [kind, count] : kernel["instructions"].items()) {
      int sum = 0;
      for (const Json& line : kernel["lines"]) sum += line["instructions"][kind].get<int>();
      EXPECT_EQ(count, sum) << kernel["name"] << kind;
    }
  }
  // Each call of pow divides once; 8 threads make the first call and 24 the second.
  const Json lines = kernel_named(report, "divide")["lines"];
  EXPECT_EQ(on_line(lines, 8)["instructions"]["special"], 8);
  EXPECT_EQ(on_line(lines, 9)["instructions"]["special"], 24);
  // Each of 32 threads does an add, a multiply and an FMA on two halves, and three conversions.
  EXPECT_EQ(kernel_named(report, "halves")["instructions"]["fp16"], 3 * 32);
  EXPECT_EQ(kernel_named(report, "halves")["instructions"]["conversions"], 3 * 32);
}

TEST(Profile, SampledLaunchesAreScaledAndMarked) {
  const Json report = profile("sampled");
  const Json kernel = kernel_named(report, "iterate");
  EXPECT_EQ(kernel["launches"], 300);
  EXPECT_EQ(kernel["counted_launches"], 7);
  EXPECT_EQ(kernel["estimate"], true);
  EXPECT_EQ(kernel["flops"]["fp32"], 2ULL * 100 * 1024 * 256 * 300);
  EXPECT_EQ(kernel_named(report, "finish")["estimate"], false);
  EXPECT_EQ(profile("sampled", {"--kernel", "fin*"})["kernels"].size(), 1);

  // A size that was never counted is scaled by its threads.
  const Scratch scratch;
  copy_recording(scratch, "sampled", "sample 1 0", "group 0 524288 50 _Z7iteratePfi\nsample 1 0");
  const Json grown = report_of(scratch, "profile", {"--from", "recording"});
  EXPECT_EQ(kernel_named(grown, "iterate")["flops"]["fp32"], 2ULL * 100 * 1024 * 256 * 400);
}

TEST(Profile, WhatWentWrongOrIsMissingIsSaid) {
  const auto says = [](const std::string& name, const std::string& text,
                       const std::string& from = "device", const std::string& to = "device") {
    const Scratch scratch;
    copy_recording(scratch, name, from, to);
    const ProcessResult result = scratch.ulpine({"profile", "--from", "recording"});
    EXPECT_EQ(result.status, 1) << name;
    EXPECT_THAT(result.output, testing::AllOf(HasSubstr(text), HasSubstr("FP32 flops")));
  };
  says("crash", "The program was ended by signal 6");
  says("fault", "finish(float*): an illegal memory access");
  says("graph", "CUPTI counted only its first kernel", "device", "partial-graph\ndevice");
  says("mixed", "divide(double*, double): CUPTI counted only a subroutine", "Pdd 0:32", "Pdd");
  EXPECT_EQ(kernel_named(profile("crash"), "iterate")["launches"], 30);
}

TEST(Profile, ACubinThatTheCountsMayBelongToMattersIfItsOperationsDiffer) {
  const std::string cubin = support::read_file(recordings() / "double_log/184137802.cubin");
  // The first bytes of a DFMA and of a DMUL.
  const std::string other =
      runtime::replaced(cubin, std::string{0x2b, 0x72}, std::string{0x28, 0x72});
  for (const std::string& lookalike : {cubin, other}) {
    const Scratch scratch;
    copy_recording(scratch, "double_log", "device", "lookalike 184137802 7\ndevice");
    scratch.write("recording/7.cubin", lookalike);
    const Json report = report_of(scratch, "profile", {"--from", "recording"});
    EXPECT_EQ(report["complete"], lookalike != other) << report["skipped"];
  }
}

TEST(Profile, WhatPreventsItIsRefusedWithTheRemedy) {
  const auto refuses = [](const std::string& name, const std::string& from, const std::string& to,
                          const std::string& error) {
    const Scratch scratch;
    copy_recording(scratch, name, from, to);
    expect_refusal(scratch.ulpine({"profile", "--from", "recording"}), error);
  };
  refuses("no_cupti", "no-cupti", "no-cupti", "--cupti FILE");
  refuses("no_cupti", "no-cupti", "no-permission", "NVreg_RestrictProfilingToAdminUsers=0");
  refuses("double_log", "ulpine-profile 1", "ulpine-profile 2", "another release");
  refuses("double_log", "sample 0", "sample 9", ".profile:4: a sample is of no launch");
  refuses("double_log", " 16:", " 1600000:", "a count lies outside");
  const Scratch scratch;
  expect_refusal(scratch.ulpine({"profile", "--from", "nowhere"}), "nowhere holds no recording");
  expect_refusal(scratch.ulpine({"profile", "--record", fixtures(), "--", "true"}),
                 "already there");
  for (const char* command : {"profile", "watch"}) {
    expect_refusal(support::run_process({ULPINE_PROGRAM, command, "--", "true"}, {},
                                        {"CUDA_VISIBLE_DEVICES="}),
                   "there is no GPU");
  }
}

TEST(Profile, RanksTheAuditsFindings) {
  const Scratch scratch;
  scratch.write("profile.json", profile("mixed_rdc").dump());
  const Json findings = scratch.audit(
      {fixtures() / "mixed.cu", "--kernel", "smooth", "--profile", "profile.json"})["findings"];
  std::vector<std::pair<int, int>> ranked;
  for (const Json& finding : findings) {
    if (ranked.empty() || ranked.back().first != finding["line"])
      ranked.emplace_back(finding["line"], finding["executed"]);
  }
  // 96 threads run the loop's FMA and three conversions 100 times, and never enter the branch.
  EXPECT_THAT(ranked, testing::ElementsAre(std::pair(18, 96 * 100 * 4),
                                           testing::Pair(15, testing::Gt(0)), std::pair(20, 0)));
  scratch.write("other.json", "[]");
  expect_refusal(scratch.ulpine({"audit", fixtures() / "mixed.cu", "--profile", "other.json"}),
                 "other.json is not a JSON report");
}

TEST(Watch, TellsSafeCallsFromOthersAndGivesTheEdits) {
  const Scratch scratch;
  copy_recording(scratch, "calls_watch", "/src/ulpine", ULPINE_SOURCE_DIR);
  const Json report = report_of(scratch, "watch", {"--from", "recording"});
  EXPECT_EQ(report["status"], 1);
  const std::string source = support::read_file(fixtures() / "calls.cu");
  Words unsafe, edits;
  for (const Json& call : report["calls"]) {
    if (call["safe"] == false)
      unsafe.push_back(call["line"].dump() + call["function"].get<std::string>());
    for (const Json& edit : call["edits"]) {
      edits.push_back(source.substr(edit["offset"], edit["length"]) + ">" +
                      edit["replacement"].get<std::string>());
    }
  }
  EXPECT_EQ(unsafe, (Words{"18cosf", "20logf", "21powf", "26__sinf", "30fdividef"}));
  EXPECT_EQ(edits, (Words{"sinf>__sinf", "std::log>__logf", "expf>__expf", "expf>__expf",
                          "powf>__powf", "sincosf>__sincosf"}));

  const Json square = on_line(report["calls"], 21);
  EXPECT_EQ(square["ranges"][0], (Json{{"low", 0x1p-16 - 0.5}, {"high", 0.5}}));
  EXPECT_LT(square["failing"]["arguments"][0], 0);
  EXPECT_EQ(square["failing"]["result"], "nan");
  EXPECT_THAT(on_line(report["calls"], 9, "expf")["why_no_edit"], HasSubstr("with doubles"));
  EXPECT_THAT(on_line(report["calls"], 12)["why_no_edit"], HasSubstr("for the host"));
  EXPECT_EQ(on_line(report["calls"], 29)["intrinsic"], nullptr);

  const Json lenient = report_of(scratch, "watch", {"--from", "recording", "--tolerance", "1%"});
  EXPECT_EQ(on_line(lenient["calls"], 18)["safe"], true);
  EXPECT_EQ(on_line(lenient["calls"], 21)["safe"], false);
}

TEST(Watch, FindsTheCallThatSpoilsTheMonteCarloExample) {
  const ProcessResult result = support::run_process(
      {ULPINE_PROGRAM, "watch", "--from", recordings() / "monte_carlo_watch"}, ULPINE_SOURCE_DIR);
  EXPECT_THAT(result.output,
              ContainsRegex("monte_carlo.cu:35:[^\n]*__powf.-4.9620447, 2. is nan, not 24.621887"));
  EXPECT_THAT(result.output, HasSubstr("4 safe and 1 not"));
}

/// The PTX of a fixture, built with the flag that `watch` prints.
std::string watched_ptx(const std::string& fixture, const std::string& architecture) {
  const Scratch scratch;
  const std::string flag = support::run_process({ULPINE_PROGRAM, "watch", "--flag"}, {},
                                                {"XDG_CACHE_HOME=" + (scratch / "cache").string()})
                               .output;
  scratch.nvcc({flag.substr(0, flag.size() - 1), "--Werror=all-warnings", "-arch=" + architecture,
                "-ptx", fixtures() / fixture, "-o", "watched.ptx"});
  return scratch.read("watched.ptx");
}

std::string kernel_in(const std::string& ptx, const std::string& name) {
  const std::size_t start = ptx.find(".entry " + name);
  return ptx.substr(start, ptx.find("\n}", start) - start);
}

TEST(Watch, TheFlagLeavesOtherUsesOfTheNamesAlone) {
  EXPECT_THAT(watched_ptx("names.cu", "sm_90"),
              testing::AllOf(HasSubstr("observe_sin"), HasSubstr("observe_log")));
}

TEST(Watch, NoCallIsOptimisedAway) {
  for (const char* architecture : {"sm_90", "sm_120"}) {
    const std::string kernel = kernel_in(watched_ptx("undisturbed.cu", architecture), "branches");
    for (const std::string function : {"exp", "log2", "sin", "tanh"})
      EXPECT_THAT(kernel, HasSubstr("observe_" + function)) << architecture;
  }
}

TEST(Watch, AProductThatWasRoundedOutsideALoopIsNotFused) {
  EXPECT_THAT(kernel_in(watched_ptx("undisturbed.cu", "sm_90"), "invariant"),
              testing::AllOf(HasSubstr("observe_cos"), Not(HasSubstr("fma"))));
}

class OnTheGpu : public testing::Test {
 protected:
  void SetUp() override {
    if (scratch.ulpine({"watch", "--", "true"}).errors.find("there is no GPU") != std::string::npos)
      GTEST_SKIP() << "there is no GPU";
  }

  void build(const std::string& name, const Words& flags = {}) const {
    scratch.nvcc(Words{"-arch=native", fixtures() / (name + ".cu"), "-o", name} + flags);
  }

  Scratch scratch;
};

TEST_F(OnTheGpu, NewProfilesSayWhatTheStoredOnesDo) {
  for (const auto& [stored, program] :
       {std::pair{"sampled", "launches"}, {"mixed", "mixed"}, {"graph", "graph"}}) {
    build(program);
    const Json counted = report_of(scratch, "profile", {"--", scratch / program, "300", "100"});
    EXPECT_EQ(counted["complete"], true) << counted;
    EXPECT_EQ(counted["total"]["flops"], profile(stored)["total"]["flops"]) << counted;
  }
}

TEST_F(OnTheGpu, CubinsWithTheSameChecksumAreToldApart) {
  build("lookalikes");
  for (const std::string name : {"step_1", "step_2"}) {
    scratch.nvcc({"-arch=native", "-cubin", "-DKERNEL=" + name, fixtures() / "lookalikes.cu", "-o",
                  name + ".cubin"});
  }
  const Json report = report_of(scratch, "profile", {"--", "./lookalikes", "step_1", "step_2"});
  EXPECT_EQ(report["complete"], true) << report;
  EXPECT_EQ(kernel_named(report, "step_1")["flops"]["fp32"], 32);
  EXPECT_EQ(kernel_named(report, "step_2")["flops"]["fp32"], 32);
}

TEST_F(OnTheGpu, ForbiddenCountersAreRefusedWithTheRemedy) {
  build("double_log");
  build("forbidding_cupti", {"-shared", "-Xcompiler=-fPIC", "-Xlinker=--no-as-needed", "-lcupti"});
  expect_refusal(scratch.ulpine({"profile", "--cupti", "forbidding_cupti", "--", "./double_log"}),
                 "NVreg_RestrictProfilingToAdminUsers=0");
}

TEST_F(OnTheGpu, WatchFindsTheRangesAndFailuresThatItStored) {
  const Json watched = report_of(scratch, "watch", {fixtures() / "calls.cu"})["calls"];
  copy_recording(scratch, "calls_watch", "/src/ulpine", ULPINE_SOURCE_DIR);
  const Json stored = report_of(scratch, "watch", {"--from", "recording"})["calls"];
  ASSERT_EQ(watched.size(), stored.size());
  for (std::size_t index = 0; index < stored.size(); ++index) {
    for (const char* key : {"line", "function", "ranges", "safe"})
      EXPECT_EQ(watched[index][key], stored[index][key]) << watched[index];
  }
  EXPECT_EQ(on_line(watched, 21)["failing"]["result"], "nan");
}

}  // namespace
}  // namespace ulpine::test

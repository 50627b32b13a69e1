#include "recordings.hpp"

namespace ulpine::test {
namespace {

using testing::ContainsRegex;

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

}  // namespace
}  // namespace ulpine::test

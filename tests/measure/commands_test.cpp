// Runs `ulpine verify` and `ulpine bench` as a user would.

#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "measure/processor.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace ulpine {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

class Commands : public testing::Test {
 protected:
  /// With the GPU hidden, so that the outcome is the same on every machine.
  support::ProcessResult run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"env", "CUDA_VISIBLE_DEVICES=", ULPINE_PROGRAM});
    return support::run_process(arguments, folder.path());
  }

  void expect_refused(const std::vector<std::string>& arguments, const char* why) {
    const support::ProcessResult result = run(arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, testing::AllOf(HasSubstr(why), HasSubstr("help: ")));
    EXPECT_EQ(result.output, "");
  }

  support::TemporaryFolder folder;
};

TEST_F(Commands, VerifySaysWhatItCheckedAndWhatNot) {
  const support::ProcessResult result = run({"verify", "log"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, HasSubstr("GPU: not checked"));
  EXPECT_THAT(result.output, ContainsRegex("log +float +sample +[0-9]+ +1 ULP +0\\.[5-9].* ok"));
  EXPECT_THAT(result.output, HasSubstr("2 passed, 0 failed"));
  EXPECT_EQ(result.errors, "");
}

TEST_F(Commands, VerifyTakesFunctionAndTypeFromTheNameOfAFile) {
  support::write_file(folder.path() / "pown-f32.txt", "3 2\n4097 2\n");
  const json report =
      json::parse(run({"verify", "--inputs", "pown-f32.txt", "--format", "json"}).output);
  EXPECT_EQ(report["schema"], 1);
  EXPECT_EQ(report["skipped"][0]["what"], "GPU");
  ASSERT_EQ(report["results"].size(), 1);
  const json& result = report["results"][0];
  EXPECT_EQ(result["type"], "float");
  EXPECT_EQ(result["cpu"]["calls"], 2);
  EXPECT_EQ(result["cpu"]["worst"]["arguments"], "0x1.001p+12 2");
  EXPECT_EQ(result["cpu"]["worst"]["ulps"], 0.5);
  EXPECT_EQ(result["cpu"]["digest"], result["committed_digest"]);
}

TEST_F(Commands, NameEitherFormOfPownAlone) {
  const auto digests = [&](const char* name) {
    return run({"verify", "--digests", name, "--type", "float"}).output;
  };
  EXPECT_THAT(digests("pown"), testing::MatchesRegex("\\{\"pown_f32\", 0x[0-9a-f]{16}\\},\n"));
  EXPECT_THAT(digests("pown<N>"),
              testing::AllOf(HasSubstr("pown_3_f32"), HasSubstr("pown_minus_6_f32"),
                             testing::Not(HasSubstr("pown_f32"))));
}

TEST_F(Commands, VerifyTreatsEveryBoundOfHalfAnUlpAsNearest) {
  // The root of the float below 4 lies just short of halfway between two floats.
  support::write_file(folder.path() / "sqrt-f32.txt", "0x1.fffffep+1\n");
  EXPECT_THAT(run({"verify", "--inputs", "sqrt-f32.txt"}).output,
              ContainsRegex("nearest +0\\.500 ULP"));
}

TEST_F(Commands, VerifyWritesJsonInAscii) {
  support::write_file(folder.path() / "\u00e9\u009b.txt", "2\n");
  EXPECT_THAT(run({"verify", "log", "--inputs", "\u00e9\u009b.txt", "--format", "json"}).output,
              HasSubstr(R"("\u00e9\u009b.txt")"));
}

TEST_F(Commands, VerifyPrintsDigests) {
  EXPECT_THAT(run({"verify", "--digests", "exp", "--type", "double"}).output,
              testing::MatchesRegex("\\{\"exp_f64\", 0x[0-9a-f]{16}\\},\n"));
}

TEST_F(Commands, BenchFallsBackToLibmAndSaysSo) {
  const support::ProcessResult result = run({"bench", "exp", "--type", "float"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, ContainsRegex("No GPU.*host's libm.*ulpine::exp.*expf\\(x\\)"));
}

TEST_F(Commands, BenchStaysInItsRangeAndTakesTheGeometricMean) {
  const json report = json::parse(
      run({"bench", "sin", "--type", "float", "--range", "-3:-2", "--format", "json"}).output);
  const json& result = report["results"][0];
  const double worst = std::stod(result["ulpine"]["worst"]["arguments"].get<std::string>());
  EXPECT_THAT(worst, testing::AllOf(testing::Ge(-3), testing::Le(-2)));
  const auto product = [&](const char* contender) {
    const json& rates = result[contender]["calls_per_second"];
    return rates[0].get<double>() * rates[1].get<double>();
  };
  EXPECT_NEAR(result["ulpine"]["speed"], std::sqrt(product("ulpine") / product("peer")), 1e-9);
}

TEST_F(Commands, BenchOnAGpuReportsIntrinsicAndRegisters) {
  if (!measure::find_gpu().gpu) GTEST_SKIP() << "no GPU";
  const json report = json::parse(
      support::run_process({ULPINE_PROGRAM, "bench", "log", "--format", "json"}).output);
  const json& result = report["results"][0];
  EXPECT_GT(result["ulpine"]["registers"], 0);
  EXPECT_GT(result["intrinsic"]["worst"]["ulps"], result["ulpine"]["worst"]["ulps"]);
}

TEST_F(Commands, RefuseBadInputWithARemedy) {
  support::write_file(folder.path() / "mine.txt", "1\nx\n");
  expect_refused({"verify", "lgo"}, "no function `lgo`");
  expect_refused({"verify", "log", "--inputs", "absent.txt"}, "absent.txt");
  expect_refused({"verify", "--inputs", "mine.txt"}, "`mine` is not a function");
  expect_refused({"verify", "log", "--inputs", "mine.txt"}, "mine.txt:2");
  expect_refused({"verify", "--exhaustive", "--output", "absent/report.txt"}, "absent");
  expect_refused({"bench", "pown<10>"}, "no libm function");
  expect_refused({"bench", "--range", "1:1e300"}, "no float can hold");
  for (const char* range : {"1", "2:1", "1:", "a:b", "0:inf", "nan:1", "1:2:3"}) {
    expect_refused({"bench", "--range", range}, "is not a range");
  }
}

}  // namespace
}  // namespace ulpine

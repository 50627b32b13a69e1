#pragma once

#include "audit/harness.hpp"

namespace ulpine::test {

inline fs::path fixtures() { return ULPINE_SOURCE_DIR "/tests/runtime/fixtures"; }
inline fs::path recordings() { return fixtures() / "recordings"; }

/// A command's JSON report, with its exit status added as "status".
inline Json report_of(const Scratch& scratch, const std::string& command, const Words& arguments) {
  const ProcessResult result = scratch.ulpine(Words{command, "--format", "json"} + arguments);
  Json report =
      result.output.empty() ? Json{{"errors", result.errors}} : Json::parse(result.output);
  report["status"] = result.status;
  return report;
}

/// Expects status 2, no report, and an error with a remedy that holds `text`.
inline void expect_refusal(const ProcessResult& result, const std::string& text) {
  EXPECT_EQ(result.status, 2) << text;
  EXPECT_EQ(result.output, "") << text;
  EXPECT_THAT(result.errors, testing::AllOf(HasSubstr(text), HasSubstr("help: ")));
}

}  // namespace ulpine::test

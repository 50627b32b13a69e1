#pragma once

#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace ulpine::test {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;
using support::ProcessResult;
using testing::HasSubstr;
using testing::Not;

inline fs::path test_folder() { return fs::path(ULPINE_SOURCE_DIR) / "tests/audit"; }

inline Words operator+(Words left, const Words& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

/// A temporary folder in which to run programs as a user would.
class Scratch {
 public:
  [[nodiscard]] fs::path operator/(const std::string& name) const { return folder_.path() / name; }

  void write(const std::string& name, std::string_view content) const {
    create_directories((*this / name).parent_path());
    support::write_file(*this / name, content);
  }

  /// Writes `k.ptx`: a kernel of `code`, all of which claims to come from line 1 of `k.cu`.
  void write_ptx(const std::string& architecture, const std::string& code) const {
    write("k.ptx", ".target " + architecture + "\n.file 1 \"" + (*this / "k.cu").string() +
                       "\"\n.entry k() {\n.loc 1 1 1\n" + code + "\n}");
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    return support::read_file(*this / name);
  }

  /// Runs a tool that must succeed, and returns all that it printed.
  std::string run(const Words& command) const {
    const ProcessResult result = support::run_process(command, folder_.path());
    EXPECT_EQ(result.status, 0) << command[0] << ": " << result.output << result.errors;
    return result.output + result.errors;
  }

  std::string nvcc(const Words& arguments) const { return run(Words{ULPINE_NVCC} + arguments); }

  [[nodiscard]] ProcessResult ulpine(const Words& arguments) const {
    return support::run_process(Words{ULPINE_PROGRAM} + arguments, folder_.path());
  }

  /// The JSON report of an audit, with its exit status added as "status".
  [[nodiscard]] Json audit(const Words& arguments) const {
    const ProcessResult result = ulpine(Words{"audit", "--format", "json"} + arguments);
    EXPECT_FALSE(result.output.empty()) << result.errors;
    Json report = Json::parse(result.output);
    report["status"] = result.status;
    return report;
  }

 private:
  support::TemporaryFolder folder_;
};

/// Expects that `signal` ended the run, that the process named in the file `child` is gone, and
/// that the folder `tmp` is empty.
inline void expect_nothing_left(const Scratch& scratch, const ProcessResult& result, int signal) {
  EXPECT_EQ(result.status, 128 + signal) << result.errors;
  EXPECT_FALSE(exists(fs::path("/proc") / support::trim(scratch.read("child"))));
  EXPECT_TRUE(fs::is_empty(scratch / "tmp"));
}

/// The kernel of `report` whose name holds `name`.
inline Json kernel_named(const Json& report, const std::string& name) {
  for (const Json& kernel : report["kernels"]) {
    if (kernel["name"].get<std::string>().find(name) != std::string::npos) return kernel;
  }
  throw std::runtime_error("no kernel " + name + " in " + report.dump());
}

/// The sum of one kind of instruction over all kernels and device functions.
inline int total_of(const Json& report, const std::string& kind) {
  int sum = 0;
  for (const char* list : {"kernels", "functions"}) {
    for (const Json& each : report[list]) sum += each["instructions"][kind].get<int>();
  }
  return sum;
}

}  // namespace ulpine::test

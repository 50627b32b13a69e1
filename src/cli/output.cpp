#include "cli/output.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/terminal.hpp"

namespace ulpine::cli {
namespace {

bool is_standard_output(const OutputOptions& options) {
  return options.path.empty() || options.path == "-";
}

}  // namespace

bool wants_colour(const OutputOptions& options) {
  return is_standard_output(options) && support::wants_colour(stdout);
}

void check_writable(const OutputOptions& options) {
  if (!is_standard_output(options)) support::check_writable(options.path);
}

void write_report(const OutputOptions& options, std::string_view report) {
  if (!is_standard_output(options)) {
    support::write_file(options.path, report);
  } else if (std::fwrite(report.data(), 1, report.size(), stdout) != report.size() ||
             std::fflush(stdout) != 0) {
    throw support::Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)),
                         "write the report to a file with --output FILE");
  }
}

}  // namespace ulpine::cli

#pragma once

#include <string>
#include <string_view>

namespace ulpine::cli {

enum class Format { text, json, sarif, html };

/// The values of `--format` and `--output`, which mean the same in every command.
struct OutputOptions {
  Format format = Format::text;
  std::string path;  ///< Empty, or "-", for standard output.
};

/// Whether the report goes to a terminal that wants colour.
[[nodiscard]] bool wants_colour(const OutputOptions& options);

/// Throws if the report could not be written, so that a long job fails before it starts.
void check_writable(const OutputOptions& options);

/// Writes `report` to standard output, or replaces the chosen file with it in one step.
void write_report(const OutputOptions& options, std::string_view report);

}  // namespace ulpine::cli

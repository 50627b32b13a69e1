// `--format html`: one file that holds a JSON report and the scripts of page/, which draw it.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace ulpine::render {

/// The bytes of source files, by the names that a report gives them.
using SourceTexts = std::map<std::string, std::string>;

struct Page {
  std::string_view command;
  std::string report;          ///< That command's JSON.
  std::string audit = "null";  ///< For `profile`, the JSON of an audit of the code that ran.
  SourceTexts sources = {};
  std::string bench = "null";  ///< For `verify`, the JSON of `bench` for the same functions.
};

[[nodiscard]] std::string html(const Page& page);

}  // namespace ulpine::render

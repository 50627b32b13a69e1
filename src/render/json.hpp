#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace ulpine::render {

using Json = nlohmann::ordered_json;

/// `value` as ASCII, on one line unless there is an `indent`. Escaping the rest keeps control
/// characters from a terminal. Bytes that are not UTF-8, as in a file's name, become U+FFFD.
[[nodiscard]] inline std::string dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', true, Json::error_handler_t::replace);
}

}  // namespace ulpine::render

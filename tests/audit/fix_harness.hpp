#pragma once

#include "harness.hpp"

namespace ulpine::test {

inline std::string fixed(const std::string& source) {
  const Scratch scratch;
  scratch.write("k.cu", source);
  const Json report = scratch.audit({"k.cu", "--fix"});
  EXPECT_NE(report["status"], 2) << report["skipped"];
  return scratch.read("k.cu");
}

/// Turns each `<<old|new>>` into one of its two sides.
inline std::string side_of(std::string text, bool is_new) {
  for (std::size_t start = 0; (start = text.find("<<")) != text.npos;) {
    const std::size_t middle = text.find('|', start);
    const std::size_t end = text.find(">>", middle);
    text.replace(start, end + 2 - start,
                 is_new ? text.substr(middle + 1, end - middle - 1)
                        : text.substr(start + 2, middle - start - 2));
  }
  return text;
}

inline void expect_fix(const std::string& marked) {
  EXPECT_EQ(fixed(side_of(marked, false)), side_of(marked, true));
}

}  // namespace ulpine::test

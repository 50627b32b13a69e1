// Each file in cases/ is audited. `// expect: RULE` marks the line of a finding, and no other line
// may have a warning. `// flags:` gives nvcc's flags.

#include <algorithm>
#include <set>

#include "harness.hpp"
#include "support/text.hpp"

namespace ulpine::test {
namespace {

using Findings = std::set<std::pair<int, std::string>>;

Words case_names() {
  Words names;
  for (const fs::path& file : fs::directory_iterator(test_folder() / "cases")) {
    if (file.extension() == ".cu") names.push_back(file.stem());
  }
  std::ranges::sort(names);
  return names;
}

struct Case {
  explicit Case(const fs::path& path) {
    const std::string text = support::read_file(path);
    int number = 0;
    for (const std::string_view line : support::split(text, '\n')) {
      ++number;
      const auto words = support::split(support::trim(line), ' ');
      if (line.starts_with("// flags:")) flags.assign(words.begin() + 2, words.end());
      for (std::size_t at = 1; at < words.size(); ++at) {
        if (words[at - 1] == "expect:") expected.emplace(number, words[at]);
      }
    }
  }

  Words flags;
  Findings expected;
};

class Cases : public testing::TestWithParam<std::string> {};

TEST_P(Cases, HasTheExpectedFindings) {
  const fs::path path = test_folder() / "cases" / (GetParam() + ".cu");
  const Case given(path);
  ASSERT_EQ(given.expected.empty(), GetParam().starts_with("clean-"));
  const Json report =
      Scratch().audit(Words{path, "--", "-I" ULPINE_SOURCE_DIR "/include"} + given.flags);

  Findings found;
  bool has_warning = false;
  for (const Json& finding : report["findings"]) {
    const Findings::value_type place{finding["line"], finding["rule"]};
    has_warning |= finding["level"] == "warning";
    if (finding["level"] == "warning" || given.expected.contains(place)) found.insert(place);
  }
  EXPECT_EQ(found, given.expected) << report["findings"].dump(1);
  EXPECT_EQ(report["skipped"], Json::array());
  EXPECT_EQ(report["status"], has_warning ? 1 : 0);
  for (const Json& kernel : report["kernels"]) {
    int sum = 0;
    for (const Json& share : kernel["fp64_balance"]) sum += share.get<int>();
    EXPECT_EQ(kernel["instructions"]["fp64"], sum) << kernel["name"];
  }
}

INSTANTIATE_TEST_SUITE_P(, Cases, testing::ValuesIn(case_names()), [](const auto& each) {
  std::string name = each.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace ulpine::test

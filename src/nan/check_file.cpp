#include "nan/check_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "recording/injected/nan/protocol.hpp"
#include "support/text.hpp"

namespace ulpine::nan {
namespace {

using model::none;
using recording::Fields;

// In the order of their enums.
constexpr std::array owners{"user", "system", "library"};
constexpr std::array formats{"-", "f16", "bf16", "f32", "f64"};
constexpr std::array kinds{"operation", "call",     "load",   "store",
                           "atomic",    "handover", "tensor", "unseen-tensor"};

template <class Enum, class Names>
Enum named(const Names& names, std::string_view word) {
  const auto found = std::ranges::find(names, word);
  if (found == names.end()) throw recording::damaged_recording("a word is unknown");
  return static_cast<Enum>(found - names.begin());
}

std::string index_text(std::uint32_t index) { return index == none ? "-" : std::to_string(index); }

std::uint32_t read_index(std::string_view word, std::size_t count) {
  const std::uint64_t index = Fields(word).number();
  if (index >= count) throw recording::damaged_recording("it refers to a line that is missing");
  return static_cast<std::uint32_t>(index);
}

std::uint32_t read_optional_index(std::string_view word, std::size_t count) {
  return word == "-" ? none : read_index(word, count);
}

std::string number_text(Number number) {
  return fmt::format(" {}:{}", index_text(number.value), formats[static_cast<int>(number.format)]);
}

Number read_number(Fields& fields) {
  const ValueId value = read_optional_index(fields.word(':'), none);
  return {value, named<Format>(formats, fields.word())};
}

Check read_check(Fields& fields, const ModuleChecks& checks) {
  Check check{named<Check::Kind>(kinds, fields.word()), std::string(fields.word()),
              read_index(fields.word(), checks.functions.size()),
              read_optional_index(fields.word(), checks.sites.size())};
  check.result = read_number(fields);
  while (!fields.at_end() && check.inputs.size() < most_inputs)
    check.inputs.push_back(read_number(fields));
  return check;
}

std::string on_one_line(const std::string& text) {
  return support::replaced(support::replaced(text, "\n", " "), "\r", " ");
}

std::string start_of_file(const std::string& name) {
  return fmt::format("ulpine-nan {}\nmodule {}\n", inject::recording_version, name);
}

}  // namespace

std::string check_file_text(const std::string& name, const ModuleChecks& checks) {
  std::string text = start_of_file(name) + (checks.has_loose_products ? "loose-products\n" : "");
  for (const auto& [path, owner] : checks.sites.files())
    text += fmt::format("file {} {}\n", owners[static_cast<int>(owner)], on_one_line(path));
  for (model::SiteId id = 0; id < checks.sites.size(); ++id) {
    const model::Site& site = checks.sites[id];
    text += fmt::format("site {} {} {}\n", site.file, site.line, index_text(site.caller));
  }
  for (const auto& [symbol, is_kernel, reason] : checks.functions) {
    text += fmt::format("function {} {}{}{}\n", is_kernel ? "kernel" : "device", symbol,
                        reason.empty() ? "" : " ", on_one_line(reason));
  }
  for (const Check& check : checks.checks) {
    text += fmt::format("check {} {} {} {}{}", kinds[static_cast<int>(check.kind)], check.operation,
                        check.function, index_text(check.site), number_text(check.result));
    for (const Number input : check.inputs) text += number_text(input);
    text += '\n';
  }
  for (const auto& [from, to] : checks.flows) text += fmt::format("flow {} {}\n", from, to);
  for (const ValueId value : checks.constants) text += fmt::format("constant {}\n", value);
  return text;
}

std::string unread_module_text(const std::string& name, const std::string& reason) {
  return fmt::format("{}unread {}\n", start_of_file(name), on_one_line(reason));
}

bool read_check_line(std::string_view keyword, Fields& fields, ModuleChecks& checks) {
  if (keyword == "loose-products") {
    checks.has_loose_products = true;
  } else if (keyword == "file") {
    // Two names that the compiler recorded may have turned out to be one file.
    const auto owner = named<model::Owner>(owners, fields.word());
    checks.sites.files().push_back({fields.rest(), owner});
  } else if (keyword == "site") {
    const std::uint32_t file = read_index(fields.word(), checks.sites.files().size());
    const std::uint32_t line = read_index(fields.word(), none);
    checks.sites.add(file, line, read_optional_index(fields.word(), checks.sites.size()));
  } else if (keyword == "function") {
    const bool is_kernel = fields.word() == "kernel";
    checks.functions.push_back({std::string(fields.word()), is_kernel, fields.rest()});
  } else if (keyword == "check") {
    checks.checks.push_back(read_check(fields, checks));
  } else if (keyword == "flow") {
    const ValueId from = read_index(fields.word(), none);
    checks.flows.emplace_back(from, read_index(fields.word(), none));
  } else if (keyword == "constant") {
    checks.constants.insert(read_index(fields.word(), none));
  } else {
    return false;
  }
  return true;
}

}  // namespace ulpine::nan

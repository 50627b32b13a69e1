#include "listing.hpp"

#include <fmt/core.h>

#include <deque>
#include <map>
#include <sstream>

#include "support/files.hpp"

namespace ulpine::tests {
namespace {

/// The text from the end of `start` up to `end`, or to the last character.
std::string between(const std::string& text, const std::string& start, const std::string& end) {
  const std::size_t found = text.find(start);
  if (found == std::string::npos) throw std::runtime_error("the listing has no " + start);
  const std::size_t first = found + start.size();
  return text.substr(first, text.find(end, first) - first);
}

/// By address.
std::map<int, std::string> instructions_of(const Kernel& kernel) {
  std::map<int, std::string> instructions;
  std::istringstream lines(kernel.code);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(';') == std::string::npos) continue;
    instructions[std::stoi(between(line, "/*", "*/"), nullptr, 16)] = between(line, "*/", ";");
  }
  return instructions;
}

}  // namespace

Kernel read_kernel(std::string_view flags, const std::string& name) {
  const std::string listing = support::read_file(fmt::format("{}/{}.sass", PROBES_FOLDER, flags));
  const std::string usage = between(listing, "Function " + name + ":\n", "\n");
  return {std::stoi(between(usage, "REG:", " ")), std::stoi(between(usage, "STACK:", " ")),
          between(listing, "Function : " + name + "\n", "..........")};
}

std::vector<std::string> fp64_instructions(const std::string& code) {
  std::vector<std::string> found;
  std::istringstream words(code);
  for (std::string word; words >> word;) {
    for (const char* opcode : {"DADD", "DMUL", "DFMA", "DSETP", "DMNMX", "DMMA"}) {
      if (word.starts_with(opcode)) found.push_back(word);
    }
    for (const char* mark : {".F64", "64H"}) {
      if (word.find(mark) != std::string::npos) found.push_back(word);
    }
  }
  return found;
}

std::vector<std::string> shortest_path(const Kernel& kernel) {
  std::map<int, std::string> unvisited = instructions_of(kernel);
  std::deque<std::pair<int, std::vector<std::string>>> queue{{0, {}}};
  for (; !queue.empty(); queue.pop_front()) {
    auto [address, path] = queue.front();
    const auto node = unvisited.extract(address);
    if (node.empty()) continue;
    const std::string& text = path.emplace_back(node.mapped());
    const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
    if (has("STG")) return path;
    if (has("BRA")) queue.emplace_back(std::stoi(text.substr(text.rfind("0x")), nullptr, 16), path);
    if (has("@") || !(has("BRA") || has("EXIT"))) queue.emplace_back(address + 16, path);
  }
  throw std::runtime_error("the kernel stores nothing");
}

}  // namespace ulpine::tests

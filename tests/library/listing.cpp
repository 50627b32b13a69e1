#include "listing.hpp"

#include <fmt/core.h>

#include <deque>
#include <map>
#include <set>
#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"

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
    const int address = std::stoi(between(line, "/*", "*/"), nullptr, 16);
    instructions[address] = support::trim(between(line, "*/", ";"));
  }
  return instructions;
}

int target_of(const std::string& branch) {
  return std::stoi(branch.substr(branch.rfind("0x")), nullptr, 16);
}

}  // namespace

Kernel read_kernel(std::string_view listing, const std::string& name) {
  const std::string text = support::read_file(fmt::format("{}/{}.sass", PROBES_FOLDER, listing));
  const std::string usage = between(text, "Function " + name + ":\n", "\n");
  return {std::stoi(between(usage, "REG:", " ")), std::stoi(between(usage, "STACK:", " ")),
          between(text, "Function : " + name + "\n", "..........")};
}

std::vector<std::string> instructions(const Kernel& kernel) {
  std::vector<std::string> texts;
  for (const auto& [address, text] : instructions_of(kernel)) {
    if (text != "NOP") texts.push_back(text);
  }
  return texts;
}

std::vector<std::string> loop_of(const Kernel& kernel) {
  const std::map<int, std::string> all = instructions_of(kernel);
  for (const auto& [address, text] : all) {
    if (!support::contains(text, "BRA") || target_of(text) >= address) continue;
    std::vector<std::string> loop;
    for (int inside = target_of(text); inside <= address; inside += 16)
      loop.push_back(all.at(inside));
    return loop;
  }
  throw std::runtime_error("the kernel has no loop");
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

std::vector<std::string> shortest_path(const Kernel& kernel, std::size_t multiply_adds) {
  struct Walk {
    int address = 0;
    std::size_t multiply_adds = 0;
    std::vector<std::string> path;
  };
  const std::map<int, std::string> all = instructions_of(kernel);
  std::set<std::pair<int, std::size_t>> visited;
  for (std::deque<Walk> queue(1); !queue.empty(); queue.pop_front()) {
    Walk walk = queue.front();
    if (walk.multiply_adds > multiply_adds) continue;
    if (!visited.emplace(walk.address, walk.multiply_adds).second) continue;
    const std::string text = walk.path.emplace_back(all.at(walk.address));
    const auto has = [&](const char* part) { return support::contains(text, part); };
    if (has("STG") && walk.multiply_adds == multiply_adds) return walk.path;
    if (has("FFMA") || has("DFMA")) ++walk.multiply_adds;
    if (has("BRA")) queue.push_back({target_of(text), walk.multiply_adds, walk.path});
    if (has("@") || !(has("BRA") || has("EXIT") || has("CALL"))) {
      queue.push_back({walk.address + 16, walk.multiply_adds, walk.path});
    }
  }
  throw std::runtime_error(fmt::format("no way to the store has {} FMAs", multiply_adds));
}

}  // namespace ulpine::tests

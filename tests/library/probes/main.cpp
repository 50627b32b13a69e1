// Usage: probe ROW_INDEX RESULTS_PER_CALL ARGUMENTS_FILE
//
// The file holds every x and then every y, as raw words. The results go to standard output in the
// same form, and whether the process flushes subnormals to standard error.

#include <cstdio>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include "evaluate.hpp"

int main(int argc, char** argv) {
  using ulpine::catalogue::Bits;
  if (argc != 4) return 2;
  std::ifstream file(argv[3], std::ios::binary);
  std::vector<Bits> words;
  for (Bits word = 0; file.read(reinterpret_cast<char*>(&word), sizeof word);)
    words.push_back(word);

  const auto count = static_cast<unsigned>(words.size() / 2);
  std::vector<Bits> results(count * std::stoul(argv[2]));
  evaluate(std::stoi(argv[1]), {words.data(), words.data() + count, results.data(), count});
  std::fwrite(results.data(), sizeof(Bits), results.size(), stdout);

  const volatile float min_normal = std::numeric_limits<float>::min();
  const volatile float half = min_normal / 2;
  std::fputs(half == 0 ? "flushes" : "keeps", stderr);
}

#include "target.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "support/files.hpp"
#include "support/text.hpp"

namespace ulpine::fuzz {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

const std::filesystem::path& scratch_folder() {
  static const support::TemporaryFolder folder;
  return folder.path();
}

std::filesystem::path saved(const std::string& name, std::string_view bytes) {
  std::filesystem::path path = scratch_folder() / name;
  // `support::write_file` would wait for the disk.
  std::filesystem::remove(path);
  require(static_cast<bool>(std::ofstream(path) << bytes << std::flush), "an input can be saved");
  return path;
}

std::string as_saved_on_windows(std::string_view text) {
  if (support::contains(text, "\r") || support::without_byte_order_mark(text) != text) return "";
  std::string result = "\xEF\xBB\xBF";
  for (const std::string_view line : support::split(text, '\n')) result.append(line).append("\r\n");
  result.resize(result.size() - 2);
  return result;
}

}  // namespace ulpine::fuzz

#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace ulpine::support {

struct Rewriting {
  std::filesystem::path path;
  std::string_view before;
  std::string_view after;
};

/// Gives existing files new contents, and keeps their owner, permissions, hard links and extended
/// attributes. A signal waits until all are written. If one write fails, the others are put back,
/// and the error names any file that could not be.
void rewrite_files(std::span<const Rewriting> files);

}  // namespace ulpine::support

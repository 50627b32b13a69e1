#include "support/rewriting.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <map>
#include <optional>
#include <vector>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/interruption.hpp"
#include "support/text.hpp"

namespace ulpine::support {
namespace {

namespace fs = std::filesystem;
using Attributes = std::map<std::string, std::string>;

/// Nothing if they can't be read.
std::optional<Attributes> attributes_of(const fs::path& path) {
  std::string names(XATTR_LIST_MAX, '\0');
  const ssize_t length = listxattr(path.c_str(), names.data(), names.size());
  if (length < 0) return errno == ENOTSUP ? std::optional(Attributes()) : std::nullopt;
  names.resize(length);
  Attributes attributes;
  for (const std::string_view name : split(names, '\0')) {
    if (name.empty()) continue;
    std::string value(XATTR_SIZE_MAX, '\0');
    const ssize_t size =
        getxattr(path.c_str(), std::string(name).c_str(), value.data(), value.size());
    if (size < 0) return std::nullopt;
    attributes.emplace(name, value.substr(0, size));
  }
  return attributes;
}

/// Gives the draft all that the original has besides its content. Returns whether that worked.
bool make_alike(const fs::path& draft, const fs::path& original, const struct stat& status) {
  const auto attributes = attributes_of(original);
  if (!attributes || chown(draft.c_str(), status.st_uid, status.st_gid) != 0) return false;
  for (const auto& [name, value] : *attributes) {
    setxattr(draft.c_str(), name.c_str(), value.data(), value.size(), 0);
  }
  return chmod(draft.c_str(), status.st_mode & 07777) == 0 && attributes_of(draft) == attributes;
}

/// Returns 0, or the error's code.
int fill(const Descriptor& file, std::string_view content) {
  const bool is_written = file.is_open() && write_all(file, content) &&
                          ftruncate(file.get(), static_cast<off_t>(content.size())) == 0 &&
                          fsync(file.get()) == 0;
  return is_written ? 0 : errno;
}

/// Replaces the file in one step if a new one can be its equal, and else writes into it. Returns 0,
/// or the error's code.
int rewrite(const fs::path& path, std::string_view content) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return errno;
  if (status.st_nlink == 1) {
    const fs::path draft = path.parent_path() / fmt::format(".ulpine-{}", getpid());
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (file.is_open()) {
      const int code = fill(file, content);
      if (code == 0 && make_alike(draft, path, status) &&
          rename(draft.c_str(), path.c_str()) == 0) {
        return 0;
      }
      unlink(draft.c_str());
      if (code != 0) return code;
    }
  }
  return fill(Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC)), content);
}

bool holds(const fs::path& path, std::string_view content) {
  try {
    return read_file(path) == content;
  } catch (const Error&) {
    return false;
  }
}

/// Returns the files that still differ from what they were.
std::vector<std::string> put_back(std::span<const Rewriting> files) {
  std::vector<std::string> changed;
  for (const Rewriting& file : files) {
    if (holds(file.path, file.before)) continue;
    rewrite(file.path, file.before);
    if (!holds(file.path, file.before)) changed.push_back(file.path);
  }
  return changed;
}

}  // namespace

void rewrite_files(std::span<const Rewriting> files) {
  const Uninterrupted guard;
  // A limit on file sizes must fail a write, and not end the program between two.
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  std::size_t done = 0;
  int code = 0;
  for (; done < files.size() && code == 0; ++done)
    code = rewrite(files[done].path, files[done].after);
  const auto changed = put_back(files.first(code != 0 ? done : 0));
  std::signal(SIGXFSZ, handler);
  if (code == 0) return;
  throw Error(
      fmt::format("cannot write {}: {}; {}", files[done - 1].path.string(), std::strerror(code),
                  changed.empty() ? "no file was changed"
                                  : "these changed and could not be put back: " + listed(changed)),
      changed.empty() ? "check that the disk has room and that you may write there"
                      : "restore them from version control");
}

}  // namespace ulpine::support

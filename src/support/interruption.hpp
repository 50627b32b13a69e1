#pragma once

#include <sys/types.h>

#include <filesystem>
#include <mutex>
#include <set>

namespace ulpine::support {

/// What must not outlive the program if SIGINT, SIGTERM or SIGHUP ends it.
struct Leftovers {
  std::set<pid_t> process_groups;
  std::set<std::filesystem::path> folders;
};

/// While one exists, such a signal waits, and the leftovers may be changed. They don't nest.
class Uninterrupted {
 public:
  Uninterrupted();

  [[nodiscard]] Leftovers& leftovers() const;

 private:
  std::unique_lock<std::mutex> lock_;
};

}  // namespace ulpine::support

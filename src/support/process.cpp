#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace ulpine::support {
namespace {

std::string content_of(const Descriptor& file) {
  std::string content;
  std::array<char, 1 << 16> block{};
  for (ssize_t count = 0; (count = pread(file.get(), block.data(), block.size(),
                                         static_cast<off_t>(content.size()))) > 0;) {
    content.append(block.data(), count);
  }
  return content;
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& command,
                          const std::filesystem::path& folder) {
  // Unlike pipes, files in memory never fill up and block the child.
  const Descriptor output(memfd_create("output", MFD_CLOEXEC));
  const Descriptor errors(memfd_create("errors", MFD_CLOEXEC));
  std::vector<char*> arguments(command.size() + 1);
  std::transform(command.begin(), command.end(), arguments.begin(),
                 [](const std::string& word) { return const_cast<char*>(word.c_str()); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.get(), STDERR_FILENO);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  pid_t child = 0;
  int code = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  int status = 0;
  while (code == 0 && waitpid(child, &status, 0) < 0) code = errno == EINTR ? 0 : errno;
  if (code != 0) {
    throw Error(fmt::format("cannot run {}{}: {}", command[0],
                            folder.empty() ? "" : " in " + folder.string(), std::strerror(code)),
                "check that the program and the folder exist");
  }
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .output = content_of(output),
          .errors = content_of(errors)};
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  for (const auto folder : split(path == nullptr || contains(name, "/") ? "" : path, ':')) {
    const std::filesystem::path candidate = std::filesystem::path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0 && !is_directory(candidate)) {
      return absolute(candidate);
    }
  }
  return std::nullopt;
}

}  // namespace ulpine::support

#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "recording/injected/libraries.hpp"
#include "recording/injected/nan/command.hpp"
#include "recording/injected/nan/driver.hpp"
#include "recording/injected/nan/ledger.hpp"

namespace ulpine::inject {

/// Gives a process's modules their checks, and tells them which launch is running.
class Checker {
 public:
  Checker(const Libraries& libraries, const Driver& driver, Ledger& ledger);

  /// The program has loaded `image`. If there is checked code for it, `swap` is to load that, and
  /// give it to the program in place of its own.
  void replace(const void* image, const std::function<CUresult(const void*)>& swap);
  void replace_file(const char* path, const std::function<CUresult(const void*)>& swap);

  /// These throw a `Failure` if the GPU can't be given the log.
  void launch_kernel(CUcontext context, CUstream stream, const char* symbol);
  void launch_graph(CUcontext context, CUstream stream, CUgraphExec graph);

  /// Checks enlarge frames, and the program has sized the stack for its own recursion.
  void grow_stack(CUcontext context);
  /// Growing the stack would spoil the capture of a graph, so it waits until there is none.
  void count_captures(int change);

  void note_graph(CUgraphExec instance, CUgraph graph);
  /// A context takes the log's mapping and its stacks with it.
  void forget_contexts();

  /// Saves what the kernels have logged. With --stop-at-first, a finding ends the process.
  void collect();

 private:
  /// The size of each thread's stack in a context.
  struct Stack {
    std::size_t asked = 0;  ///< By the program.
    std::size_t growth = 1;
    std::size_t given = 0;
  };

  /// That of the GPUs, or 0 if they differ.
  [[nodiscard]] int architecture();
  void launch(CUcontext context, CUstream stream, const std::vector<std::string>& symbols,
              bool is_graph);
  void map_log(CUcontext context);
  void add_kernels(CUgraph graph, std::vector<std::string>& symbols) const;

  const Libraries& libraries_;
  const Driver& driver_;
  Ledger& ledger_;
  Command command_;
  std::string folder_;
  std::string scratch_;
  bool stops_at_first_;
  std::once_flag has_architecture_;
  int architecture_ = 0;
  std::atomic<std::uint32_t> modules_ = 0;
  std::atomic<bool> has_replaced_ = false;
  std::mutex collecting_;
  std::mutex mutex_;
  std::set<CUcontext> mapped_contexts_;
  int captures_ = 0;
  std::size_t stack_growth_ = 1;
  std::map<CUcontext, Stack> stacks_;
  std::map<CUgraphExec, std::vector<std::string>> graphs_;
};

}  // namespace ulpine::inject

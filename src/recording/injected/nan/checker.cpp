#include "recording/injected/nan/checker.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "recording/injected/nan/images.hpp"
#include "recording/injected/nan/protocol.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"

namespace ulpine::inject {
namespace {

/// Empty if there is no such file.
std::string content_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

Checker::Checker(const Libraries& libraries, const Driver& driver, Ledger& ledger)
    : libraries_(libraries),
      driver_(driver),
      ledger_(ledger),
      folder_(support::variable(nan_folder_variable)),
      scratch_(support::variable(scratch_variable)),
      stops_at_first_(!support::variable(stop_variable).empty()) {
  const std::string last = support::variable(last_launch_variable);
  if (last == "0") return;
  ledger.add_line(fmt::format("launch-range {}:{}", support::variable(first_launch_variable),
                              last == std::to_string(UINT32_MAX) ? "" : last));
}

int Checker::architecture() {
  std::call_once(has_architecture_, [this] {
    int devices = 0;
    driver_.cuDeviceGetCount(&devices);
    std::set<int> all;
    for (CUdevice device = 0; device < devices; ++device) {
      int major = 0;
      int minor = 0;
      driver_.cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
      driver_.cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
      all.insert(10 * major + minor);
    }
    ledger_.add_line("device " + libraries_.device_name(0));
    if (all.size() == 1) {
      architecture_ = *all.begin();
    } else {
      ledger_.add_line(fmt::format("failure {} they differ in architecture", cause::unlike_gpus));
    }
  });
  return architecture_;
}

void Checker::replace(const void* image, const std::function<CUresult(const void*)>& swap) {
  const std::string bytes = architecture() == 0 ? "" : image_with_ptx(image, architecture());
  if (bytes.empty()) return;
  const std::uint32_t number = modules_++;
  const std::string stem = scratch_ + "/" + ledger_.module_name(number);
  write_bytes(stem + image_ending, bytes);
  command_.run({"--replace", stem, std::to_string(architecture()), std::to_string(number),
                std::to_string(reinterpret_cast<std::uintptr_t>(&ledger_.log()))});
  const std::string kernels = content_of(stem + kernels_ending);
  CUresult result = CUDA_SUCCESS;
  if (std::string cubin = content_of(stem + cubin_ending); !cubin.empty() && !kernels.empty()) {
    has_replaced_ = true;
    // The driver may read it whenever a kernel is first launched.
    result = swap((new std::string(std::move(cubin)))->data());
    if (result != CUDA_SUCCESS)
      ledger_.add_line(fmt::format("refused {}", driver_.text_of(result)));
    const std::scoped_lock lock(mutex_);
    stack_growth_ =
        std::max(stack_growth_, std::strtoul(content_of(stem + stack_ending).c_str(), nullptr, 10));
  }
  for (const std::string_view line : support::split(kernels, '\n')) {
    if (!line.empty())
      ledger_.set_checked(std::string(line.substr(1)), line[0] == '+' && result == CUDA_SUCCESS);
  }
  for (const char* ending : {image_ending, cubin_ending, stack_ending, kernels_ending})
    unlink((stem + ending).c_str());
}

void Checker::replace_file(const char* path, const std::function<CUresult(const void*)>& swap) {
  replace(content_of(path).c_str(), swap);
}

void Checker::launch_kernel(CUcontext context, CUstream stream, const char* symbol) {
  launch(context, stream, {symbol == nullptr ? "?" : symbol}, false);
}

void Checker::launch_graph(CUcontext context, CUstream stream, CUgraphExec graph) {
  std::vector<std::string> symbols;
  {
    const std::scoped_lock lock(mutex_);
    symbols = graphs_[graph];
  }
  launch(context, stream, symbols, true);
}

void Checker::launch(CUcontext context, CUstream stream, const std::vector<std::string>& symbols,
                     bool is_graph) {
  CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
  if (driver_.cuStreamIsCapturing(stream, &capture) != CUDA_SUCCESS ||
      capture != CU_STREAM_CAPTURE_STATUS_NONE) {
    return;
  }
  const std::uint32_t number = ledger_.add_launch(symbols, is_graph);
  if (!has_replaced_) return;
  map_log(context);
  grow_stack(context);
  driver_.cuStreamWriteValue32(stream, reinterpret_cast<CUdeviceptr>(&ledger_.log().launch), number,
                               0);
}

void Checker::map_log(CUcontext context) {
  const std::scoped_lock lock(mutex_);
  if (mapped_contexts_.contains(context)) return;
  // Otherwise this would spoil a graph that another stream is capturing.
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  driver_.cuThreadExchangeStreamCaptureMode(&mode);
  NanLog* log = &ledger_.log();
  driver_.cuMemHostRegister(log, sizeof *log,
                            CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP);
  CUdeviceptr address = 0;
  const CUresult result = driver_.cuMemHostGetDevicePointer(&address, log, 0);
  driver_.cuThreadExchangeStreamCaptureMode(&mode);
  // After a fault every call fails, and so will the launch.
  if (result != CUDA_SUCCESS && !mapped_contexts_.empty()) return;
  if (address != reinterpret_cast<CUdeviceptr>(log))
    throw Failure{cause::no_shared_memory,
                  result == CUDA_SUCCESS ? "it moves the address" : driver_.text_of(result)};
  mapped_contexts_.insert(context);
}

void Checker::grow_stack(CUcontext context) {
  const std::scoped_lock lock(mutex_);
  std::size_t size = 0;
  if (stack_growth_ == 1 || captures_ > 0 ||
      driver_.cuCtxGetLimit(&size, CU_LIMIT_STACK_SIZE) != CUDA_SUCCESS) {
    return;
  }
  Stack& stack = stacks_[context];
  if (size == stack.given && stack.growth == stack_growth_) return;
  if (size != stack.given) stack.asked = size;
  stack.growth = stack_growth_;
  // A stack has a largest size, and takes memory for every thread that could be resident.
  for (std::size_t wanted = stack.asked * stack.growth; wanted > size; wanted /= 2) {
    if (driver_.cuCtxSetLimit(CU_LIMIT_STACK_SIZE, wanted) == CUDA_SUCCESS) break;
  }
  driver_.cuCtxGetLimit(&stack.given, CU_LIMIT_STACK_SIZE);
}

void Checker::count_captures(int change) {
  const std::scoped_lock lock(mutex_);
  captures_ = std::max(captures_ + change, 0);
}

void Checker::note_graph(CUgraphExec instance, CUgraph graph) {
  std::vector<std::string> symbols;
  add_kernels(graph, symbols);
  const std::scoped_lock lock(mutex_);
  graphs_[instance] = std::move(symbols);
}

void Checker::add_kernels(CUgraph graph, std::vector<std::string>& symbols) const {
  std::size_t count = 0;
  driver_.cuGraphGetNodes(graph, nullptr, &count);
  std::vector<CUgraphNode> nodes(count);
  if (count == 0 || driver_.cuGraphGetNodes(graph, nodes.data(), &count) != CUDA_SUCCESS) return;
  for (CUgraphNode node : nodes) {
    CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
    driver_.cuGraphNodeGetType(node, &type);
    CUgraph child = nullptr;
    if (type == CU_GRAPH_NODE_TYPE_GRAPH &&
        driver_.cuGraphChildGraphNodeGetGraph(node, &child) == CUDA_SUCCESS)
      add_kernels(child, symbols);
    if (type != CU_GRAPH_NODE_TYPE_KERNEL) continue;
    CUDA_KERNEL_NODE_PARAMS kernel{};
    driver_.cuGraphKernelNodeGetParams(node, &kernel);
    const char* symbol = "?";
    // Drivers before 12.3 can't tell.
    if (driver_.cuFuncGetName != nullptr &&
        driver_.cuFuncGetName(&symbol, kernel.func) != CUDA_SUCCESS)
      driver_.cuKernelGetName(&symbol, kernel.kern);
    symbols.emplace_back(symbol);
  }
}

void Checker::forget_contexts() {
  const std::scoped_lock lock(mutex_);
  mapped_contexts_.clear();
  stacks_.clear();
}

void Checker::collect() {
  const std::scoped_lock lock(collecting_);
  if (!ledger_.copy_log() || !stops_at_first_ || command_.run({"--judge", "--from", folder_}) != 1)
    return;
  ledger_.copy_log();
  ledger_.add_line("stopped");
  std::fflush(nullptr);
  _exit(1);
}

}  // namespace ulpine::inject

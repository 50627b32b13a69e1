#include "recording/injected/nan/hooks.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include "recording/injected/nan/checker.hpp"
#include "recording/injected/nan/protocol.hpp"
#include "support/environment.hpp"

namespace ulpine::inject {
namespace {

// These are never destroyed, because exit handlers may still launch kernels.
Ledger* ledger = nullptr;
const Driver* driver = nullptr;
Checker* checker = nullptr;
pid_t process = 0;
/// Unloading waits for the device, which would spoil the capture of a graph.
std::atomic<bool> may_be_capturing = false;

/// The checker's own calls of the driver come back here too.
thread_local bool is_in_hook = false;

[[noreturn]] void give_up(const Failure& failure) {
  ledger->add_line(fmt::format("failure {} {}", failure.cause, failure.text));
  std::fflush(nullptr);
  _exit(2);
}

template <class Parameters>
const Parameters& parameters_of(const CUpti_CallbackData& call) {
  return *static_cast<const Parameters*>(call.functionParams);
}

// The program's own module is loaded first, so that it still has one if ours fails to.
CUresult swap_module(CUmodule* module, const void* cubin) {
  CUmodule checked = nullptr;
  const CUresult result = driver->cuModuleLoadData(&checked, cubin);
  if (result != CUDA_SUCCESS) return result;
  if (!may_be_capturing) driver->cuModuleUnload(*module);
  *module = checked;
  return result;
}

template <class Parameters>
CUresult swap_library(const Parameters& given, const void* cubin) {
  CUlibrary checked = nullptr;
  const CUresult result =
      driver->cuLibraryLoadData(&checked, cubin, nullptr, nullptr, 0, given.libraryOptions,
                                given.libraryOptionValues, given.numLibraryOptions);
  if (result != CUDA_SUCCESS) return result;
  if (!may_be_capturing) driver->cuLibraryUnload(*given.library);
  *given.library = checked;
  return result;
}

template <class Parameters, auto source>
void after_load(const CUpti_CallbackData& call) {
  const auto& given = parameters_of<Parameters>(call);
  const auto swap = [&](const void* cubin) {
    if constexpr (requires { given.library; }) {
      return swap_library(given, cubin);
    } else {
      return swap_module(given.module, cubin);
    }
  };
  if constexpr (std::is_same_v<decltype(source), const char * Parameters::*>) {
    checker->replace_file(given.*source, swap);
  } else {
    checker->replace(given.*source, swap);
  }
}

template <class Parameters>
void before_launch(const CUpti_CallbackData& call) {
  const auto& given = parameters_of<Parameters>(call);
  CUstream stream = nullptr;
  if constexpr (requires { given.config; }) {
    if (given.config == nullptr) return;
    stream = given.config->hStream;
  } else if constexpr (requires { given.hStream; }) {
    stream = given.hStream;
  }
  if (stream == nullptr && std::string_view(call.functionName).ends_with("_ptsz"))
    stream = CU_STREAM_PER_THREAD;
  if constexpr (requires { given.hGraph; }) {
    checker->launch_graph(call.context, stream, given.hGraph);
  } else {
    checker->launch_kernel(call.context, stream, call.symbolName);
  }
}

/// An instance keeps the stack's size.
void before_instantiation(const CUpti_CallbackData& call) { checker->grow_stack(call.context); }

template <class Parameters>
void after_instantiation(const CUpti_CallbackData& call) {
  const auto& given = parameters_of<Parameters>(call);
  checker->note_graph(*given.phGraphExec, given.hGraph);
}

void before_capture(const CUpti_CallbackData& call) {
  may_be_capturing = true;
  checker->grow_stack(call.context);
}

void after_capture_begins(const CUpti_CallbackData&) { checker->count_captures(1); }
void before_capture_ends(const CUpti_CallbackData&) { checker->count_captures(-1); }

struct Hook {
  CUpti_CallbackId call;
  CUpti_ApiCallbackSite site;
  void (*handle)(const CUpti_CallbackData&);
};

#define ULPINE_LOAD(call, source)                         \
  {                                                       \
    CUPTI_DRIVER_TRACE_CBID_##call, CUPTI_API_EXIT,       \
        after_load<call##_params, &call##_params::source> \
  }
#define ULPINE_LAUNCH(call) \
  { CUPTI_DRIVER_TRACE_CBID_##call, CUPTI_API_ENTER, before_launch<call##_params> }
#define ULPINE_CAPTURE(call)                                             \
  {CUPTI_DRIVER_TRACE_CBID_##call, CUPTI_API_ENTER, before_capture}, {   \
    CUPTI_DRIVER_TRACE_CBID_##call, CUPTI_API_EXIT, after_capture_begins \
  }
#define ULPINE_INSTANTIATE(call)                                                       \
  {CUPTI_DRIVER_TRACE_CBID_##call, CUPTI_API_ENTER, before_instantiation}, {           \
    CUPTI_DRIVER_TRACE_CBID_##call, CUPTI_API_EXIT, after_instantiation<call##_params> \
  }

constexpr Hook hooks[] = {
    ULPINE_LOAD(cuLibraryLoadData, code),
    ULPINE_LOAD(cuLibraryLoadFromFile, fileName),
    ULPINE_LOAD(cuModuleLoad, fname),
    ULPINE_LOAD(cuModuleLoadData, image),
    ULPINE_LOAD(cuModuleLoadDataEx, image),
    ULPINE_LOAD(cuModuleLoadFatBinary, fatCubin),
    ULPINE_LAUNCH(cuLaunch),
    ULPINE_LAUNCH(cuLaunchGrid),
    ULPINE_LAUNCH(cuLaunchGridAsync),
    ULPINE_LAUNCH(cuLaunchKernel),
    ULPINE_LAUNCH(cuLaunchKernel_ptsz),
    ULPINE_LAUNCH(cuLaunchKernelEx),
    ULPINE_LAUNCH(cuLaunchKernelEx_ptsz),
    ULPINE_LAUNCH(cuLaunchCooperativeKernel),
    ULPINE_LAUNCH(cuLaunchCooperativeKernel_ptsz),
    ULPINE_LAUNCH(cuGraphLaunch),
    {CUPTI_DRIVER_TRACE_CBID_cuGraphLaunch_ptsz, CUPTI_API_ENTER,
     before_launch<cuGraphLaunch_params>},
    ULPINE_CAPTURE(cuStreamBeginCapture_v2),
    ULPINE_CAPTURE(cuStreamBeginCapture_v2_ptsz),
    ULPINE_CAPTURE(cuStreamBeginCaptureToGraph),
    ULPINE_CAPTURE(cuStreamBeginCaptureToGraph_ptsz),
    {CUPTI_DRIVER_TRACE_CBID_cuStreamEndCapture, CUPTI_API_ENTER, before_capture_ends},
    {CUPTI_DRIVER_TRACE_CBID_cuStreamEndCapture_ptsz, CUPTI_API_ENTER, before_capture_ends},
    ULPINE_INSTANTIATE(cuGraphInstantiate_v2),
    ULPINE_INSTANTIATE(cuGraphInstantiateWithFlags),
    ULPINE_INSTANTIATE(cuGraphInstantiateWithParams),
    ULPINE_INSTANTIATE(cuGraphInstantiateWithParams_ptsz),
};

void on_call(CUpti_CallbackId id, const CUpti_CallbackData& call) {
  const bool has_ended = call.callbackSite == CUPTI_API_EXIT;
  // A program that has waited for a kernel may end at once.
  if (has_ended) checker->collect();
  for (const Hook& hook : hooks) {
    if (hook.call == id && hook.site == call.callbackSite &&
        (!has_ended || *static_cast<const CUresult*>(call.functionReturnValue) == CUDA_SUCCESS)) {
      hook.handle(call);
    }
  }
}

void on_callback(void*, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) {
  if (domain == CUPTI_CB_DOMAIN_RESOURCE) return checker->forget_contexts();
  if (std::exchange(is_in_hook, true)) return;
  try {
    on_call(id, *static_cast<const CUpti_CallbackData*>(data));
  } catch (const Failure& failure) {
    give_up(failure);
  }
  is_in_hook = false;
}

/// For a program that hangs in a kernel, or is killed while one runs.
void collect_in_background() {
  // The program's signals are for its own threads.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread([] {
    for (;; checker->collect()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

void start_checking(const std::string& folder) {
  if (ledger != nullptr) return;
  ledger = new Ledger(folder);
  process = getpid();
  try {
    const Libraries& libraries = *new Libraries(support::variable(cupti_variable), Purpose::timing);
    driver = new Driver;
    checker = new Checker(libraries, *driver, *ledger);
    CUpti_SubscriberHandle subscriber = nullptr;
    libraries.check(libraries.cuptiSubscribe(&subscriber, on_callback, nullptr), "subscribing");
    libraries.check(libraries.cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API),
                    "subscribing");
    libraries.check(libraries.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE,
                                                  CUPTI_CBID_RESOURCE_CONTEXT_DESTROY_STARTING),
                    "subscribing");
  } catch (const Failure& failure) {
    give_up(failure);
  }
  collect_in_background();
  std::atexit([] {
    if (getpid() == process) checker->collect();
  });
}

}  // namespace ulpine::inject

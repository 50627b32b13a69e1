#pragma once

#include <cuda.h>
#include <dlfcn.h>

namespace ulpine::inject {

/// The driver's functions that checking calls. One that the driver lacks is null.
class Driver {
  void* library_ = dlopen("libcuda.so.1", RTLD_LAZY);

 public:
  // cuda.h renames some to their latest versions, and so must the lookup.
#define ULPINE_TEXT(name) #name
#define ULPINE_IMPORT(name)      \
  decltype(::name)* const name = \
      reinterpret_cast<decltype(::name)*>(dlsym(library_, ULPINE_TEXT(name)))

  ULPINE_IMPORT(cuCtxGetLimit);
  ULPINE_IMPORT(cuCtxSetLimit);
  ULPINE_IMPORT(cuDeviceGetAttribute);
  ULPINE_IMPORT(cuDeviceGetCount);
  ULPINE_IMPORT(cuFuncGetName);
  ULPINE_IMPORT(cuGetErrorString);
  ULPINE_IMPORT(cuGraphChildGraphNodeGetGraph);
  ULPINE_IMPORT(cuGraphGetNodes);
  ULPINE_IMPORT(cuGraphKernelNodeGetParams);
  ULPINE_IMPORT(cuGraphNodeGetType);
  ULPINE_IMPORT(cuKernelGetName);
  ULPINE_IMPORT(cuLibraryLoadData);
  ULPINE_IMPORT(cuLibraryUnload);
  ULPINE_IMPORT(cuMemHostGetDevicePointer);
  ULPINE_IMPORT(cuMemHostRegister);
  ULPINE_IMPORT(cuModuleLoadData);
  ULPINE_IMPORT(cuModuleUnload);
  ULPINE_IMPORT(cuStreamIsCapturing);
  ULPINE_IMPORT(cuStreamWriteValue32);
  ULPINE_IMPORT(cuThreadExchangeStreamCaptureMode);

#undef ULPINE_IMPORT
#undef ULPINE_TEXT

  [[nodiscard]] const char* text_of(CUresult result) const {
    const char* text = nullptr;
    cuGetErrorString(result, &text);
    return text == nullptr ? "an unknown error" : text;
  }
};

}  // namespace ulpine::inject

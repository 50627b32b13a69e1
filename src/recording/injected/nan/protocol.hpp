// What `ulpine nan` and the injected library agree on, beyond ../protocol.hpp.
//
// As a module loads, the library saves it as STEM.image in the scratch folder, followed by the
// fatbins that it was linked from, and runs
//
//   ulpine nan --replace STEM ARCHITECTURE MODULE LOG
//
// MODULE numbers it in the process, and LOG is the address of the process's NanLog. That writes
// NAME-checks.nan into the recording, where NAME is STEM's last part; STEM.cubin, if there is code
// to load in its place, and STEM.stack with the factor by which that needs a larger stack; and
// STEM.kernels, with a line for each kernel: `+` if it is checked or else `-`, and its symbol.
//
// Each process writes PID.nan, whose lines after the signature are:
//
//   process
//   device NAME
//   launch-range FIRST:LAST
//   kernel checked|unchecked LAUNCHES SYMBOL     numbered from 0
//   sighting ORDER NAME CHECK LAUNCH KERNEL KERNEL-LAUNCH LAST-UNCHECKED-KERNEL
//            BLOCK{3} THREAD{3} BITS{4} COUNT    a NanRecord; `-` stands for no kernel
//   refused TEXT                                 a module's replacement did not load
//   full                                         the log lost some sightings
//   stopped                                      by --stop-at-first
//   failure CAUSE TEXT
#pragma once

#include "recording/injected/protocol.hpp"

namespace ulpine::inject {

/// If it is set, the library checks for NaNs. It can time kernels meanwhile, but not count.
constexpr const char* nan_folder_variable = "ULPINE_NAN_FOLDER";
constexpr const char* nan_kernel_variable = "ULPINE_NAN_KERNEL";
/// The path of `ulpine`.
constexpr const char* command_variable = "ULPINE_NAN_COMMAND";
constexpr const char* scratch_variable = "ULPINE_NAN_SCRATCH";
constexpr const char* first_launch_variable = "ULPINE_NAN_FIRST_LAUNCH";
/// 0 for every launch.
constexpr const char* last_launch_variable = "ULPINE_NAN_LAST_LAUNCH";
/// Unless it is empty, `ulpine nan --judge --from FOLDER` is asked about each new sighting.
constexpr const char* stop_variable = "ULPINE_NAN_STOP";

constexpr const char* image_ending = ".image";
constexpr const char* cubin_ending = ".cubin";
constexpr const char* stack_ending = ".stack";
constexpr const char* kernels_ending = ".kernels";

}  // namespace ulpine::inject

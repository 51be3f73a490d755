# Chooses the back end of server/physics/back_end.h, as `physics_back_end`. See docs/physics.md.

set(RIPOSTE_PHYSICS auto CACHE STRING "bullet, jolt, or auto for Jolt if it is found")
if(NOT RIPOSTE_PHYSICS MATCHES "^(auto|bullet|jolt)$")
  message(FATAL_ERROR "RIPOSTE_PHYSICS must be auto, bullet or jolt, not \"${RIPOSTE_PHYSICS}\"")
endif()

# These must be those of the library. Jolt's own CMake package gives others in a Release build than
# conda-forge's library has.
set(jolt_definitions NDEBUG JPH_SHARED_LIBRARY JPH_CROSS_PLATFORM_DETERMINISTIC JPH_OBJECT_STREAM)
set(jolt_options -fno-rtti -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)

# Sets `fault` to why Jolt cannot be used, or to nothing.
function(riposte_look_for_jolt fault)
  find_path(JOLT_INCLUDE_DIR Jolt/Jolt.h)
  find_library(JOLT_LIBRARY Jolt)
  if(NOT JOLT_INCLUDE_DIR OR NOT JOLT_LIBRARY)
    set(${fault} "it was not found; give its folder as CMAKE_PREFIX_PATH" PARENT_SCOPE)
    return()
  endif()
  include(CheckCXXSourceRuns)
  list(JOIN jolt_options " " CMAKE_REQUIRED_FLAGS)
  list(TRANSFORM jolt_definitions PREPEND -D OUTPUT_VARIABLE CMAKE_REQUIRED_DEFINITIONS)
  set(CMAKE_REQUIRED_INCLUDES ${JOLT_INCLUDE_DIR})
  set(CMAKE_REQUIRED_LIBRARIES ${JOLT_LIBRARY})
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_runs([[
    #include <Jolt/Core/Core.h>
    #include <Jolt/RegisterTypes.h>
    static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5);
    int main() { return JPH::VerifyJoltVersionID() ? 0 : 1; }]] JOLT_WORKS)
  if(NOT JOLT_WORKS)
    unset(JOLT_WORKS CACHE)
    set(${fault} "${JOLT_LIBRARY} is not 5.5 as conda-forge builds it, or this processor lacks AVX2"
        PARENT_SCOPE)
  endif()
endfunction()

set(physics_back_end bullet)
if(NOT RIPOSTE_PHYSICS STREQUAL bullet)
  riposte_look_for_jolt(jolt_fault)
  if(NOT jolt_fault)
    set(physics_back_end jolt)
  elseif(RIPOSTE_PHYSICS STREQUAL jolt)
    message(FATAL_ERROR "Jolt cannot be used: ${jolt_fault}")
  elseif(JOLT_LIBRARY)
    message(WARNING "Bullet is used in place of Jolt: ${jolt_fault}")
  endif()
endif()
message(STATUS "Physics: ${physics_back_end}")

# riposte_back_end() makes the library rp_BACK_END. Nothing else is compiled differently for either,
# so changing over only links again.
function(riposte_back_end)
  file(GLOB sources CONFIGURE_DEPENDS physics/${physics_back_end}/*.cpp)
  add_library(rp_${physics_back_end} STATIC ${sources})
  target_include_directories(rp_${physics_back_end} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(rp_${physics_back_end} PRIVATE rp_game)
  if(physics_back_end STREQUAL jolt)
    target_include_directories(rp_jolt SYSTEM PRIVATE ${JOLT_INCLUDE_DIR})
    target_compile_definitions(rp_jolt PRIVATE ${jolt_definitions})
    target_compile_options(rp_jolt PRIVATE ${jolt_options})
    target_link_libraries(rp_jolt PRIVATE ${JOLT_LIBRARY} Threads::Threads)
  else()
    target_link_libraries(rp_bullet PRIVATE PkgConfig::bullet)
  endif()
endfunction()

if(physics_back_end STREQUAL jolt)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
else()
  pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
endif()

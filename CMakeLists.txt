cmake_minimum_required(VERSION 3.21)
project(gpgpu VERSION 0.2.0 LANGUAGES CXX C
        DESCRIPTION "Matrix and image operations as fragment shaders")

option(GPGPU_IO "Build gpgpu::io, which reads and writes files" ON)
option(GPGPU_CLI "Build the program gpgpu" ${PROJECT_IS_TOP_LEVEL})
option(GPGPU_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(GPGPU_TESTS "Build the tests" OFF)
option(GPGPU_FUZZERS "Build the libFuzzer targets, with Clang" OFF)
option(GPGPU_GLES_ONLY "Use only EGL and OpenGL ES 2, without GLEW and GLFW" OFF)
set(has_egl ON)
if(APPLE OR WIN32)
  set(has_egl OFF)
endif()
option(GPGPU_EGL "Reach devices through EGL; without it, through a hidden GLFW window" ${has_egl})
option(GPGPU_MPI "Share batches among the ranks of mpirun" OFF)
option(GPGPU_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(GPGPU_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# What every target of this project has in common. Nothing here reaches a target outside it.
function(gpgpu_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                           $<$<BOOL:${GPGPU_WERROR}>:-Werror>)
  endif()
endfunction()

if(GPGPU_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  # Tests start more ranks than there may be cores, perhaps as root in a container.
  set(gpgpu_mpi_environment OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
                            OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1)
endif()
add_subdirectory(gpgpu)

if(GPGPU_TESTS)
  enable_testing()
endif()
if(GPGPU_EXAMPLES)
  add_subdirectory(examples)
endif()
if(GPGPU_TESTS)
  add_subdirectory(tests)
endif()
if(GPGPU_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()

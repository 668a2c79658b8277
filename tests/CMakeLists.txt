find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(GPGPU_GLSLANG glslangValidator REQUIRED)
find_program(GPGPU_XVFB xvfb-run REQUIRED)

add_library(test_support STATIC support/main.cpp support/host.cpp support/device.cpp
            support/filters.cpp)
gpgpu_configure(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC Catch2::Catch2 gpgpu::io gpgpu_internals)
target_compile_definitions(test_support PUBLIC GPGPU_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests take longer to compile than to run.
target_compile_options(test_support PUBLIC -O0)

foreach(suite unit device cli)
  file(GLOB sources CONFIGURE_DEPENDS ${suite}/*.cpp)
  add_executable(${suite}_tests ${sources})
  gpgpu_configure(${suite}_tests)
  target_link_libraries(${suite}_tests PRIVATE test_support)
endforeach()
target_link_libraries(unit_tests PRIVATE gpgpu_commands)
target_link_libraries(device_tests PRIVATE rapidcheck)
find_package(nlohmann_json REQUIRED)
target_link_libraries(cli_tests PRIVATE gpgpu_commands nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE GPGPU_PROGRAM="$<TARGET_FILE:gpgpu_program>")
add_dependencies(cli_tests gpgpu_program)

add_test(NAME unit COMMAND unit_tests)
add_test(NAME cli COMMAND cli_tests)

function(add_device_test name filter)
  add_test(NAME device/${name} COMMAND device_tests ${filter})
  set_tests_properties(device/${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=12;${ARGN}")
endfunction()

# Every profile runs with the driver's textures and with tiny ones. Where there is no float work, the
# tests tagged [any] check the picture work, and that the rest is refused.
set(shaders ${CMAKE_CURRENT_BINARY_DIR}/gles2_shaders)
foreach(profile gl33 gl21 gles2 pi3 mali400 gma950)
  set(environment GPGPU_PROFILE=${profile})
  set(tests "")
  if(NOT profile STREQUAL gl33)
    # LLVM's optimiser would take most of the time. Mesa's own, which may change results, still runs.
    list(APPEND environment GALLIVM_PERF=nopt)
  endif()
  if(profile MATCHES "mali400|gma950")
    set(tests [any])
  endif()
  if(profile MATCHES "gles2|pi3|mali400")
    list(APPEND environment GPGPU_TEST_SHADERS=${shaders})
  endif()
  add_device_test(${profile} "${tests}" ${environment})
  add_device_test(${profile}/tiled "${tests}~[large]" ${environment} GPGPU_MAX_TEXTURE=64)
  # By then most of its shaders are in the driver's cache.
  set_tests_properties(device/${profile}/tiled PROPERTIES DEPENDS device/${profile})
  if(profile MATCHES "gles2|pi3|mali400")
    set_tests_properties(device/${profile} device/${profile}/tiled PROPERTIES FIXTURES_SETUP gles2_shaders)
  endif()
  add_test(NAME check/${profile} COMMAND gpgpu_program check --profile ${profile})
endforeach()

if(NOT GPGPU_GLES_ONLY)
  add_executable(fault_tests device/faults/driver.cpp)
  gpgpu_configure(fault_tests)
  find_package(GLEW REQUIRED)
  target_link_libraries(fault_tests PRIVATE test_support GLEW::GLEW ${CMAKE_DL_LIBS})
  add_test(NAME faults COMMAND fault_tests)

  foreach(profile gl33 gl21 gles2)
    add_test(NAME window/${profile} COMMAND ${GPGPU_XVFB} -a $<TARGET_FILE:device_tests> [smoke])
    set_tests_properties(window/${profile} PROPERTIES RESOURCE_LOCK xvfb
                         ENVIRONMENT "GPGPU_PROFILE=${profile};GPGPU_DEVICE=window")
  endforeach()
  find_package(glfw3 REQUIRED)
  add_executable(host_tests device/host/host.cpp)
  gpgpu_configure(host_tests)
  target_link_libraries(host_tests PRIVATE test_support GLEW::GLEW glfw)
  add_test(NAME window/host COMMAND ${GPGPU_XVFB} -a $<TARGET_FILE:host_tests>)
  add_test(NAME window/viewer COMMAND ${GPGPU_XVFB} -a -s "-screen 0 1000x950x24 -noreset"
           ${CMAKE_CURRENT_SOURCE_DIR}/cli/viewer.sh $<TARGET_FILE:gpgpu_program>)
  set_tests_properties(window/host window/viewer PROPERTIES RESOURCE_LOCK xvfb)
endif()

# Drivers that really lack things, with no profile to say so.
set(old_gl MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120)
add_device_test(softpipe [smoke] GALLIUM_DRIVER=softpipe "GPGPU_TEST_FINDS=softpipe")
add_device_test(mesa/gl21 [smoke] ${old_gl} "GPGPU_TEST_FINDS=GLSL 1.20, floats")
add_device_test(mesa/ext_framebuffers [smoke] ${old_gl} "GPGPU_TEST_FINDS=GLSL 1.20, bytes"
                "MESA_EXTENSION_OVERRIDE=-GL_ARB_framebuffer_object -GL_ARB_texture_float")
add_device_test(mesa/gles2 [smoke] MESA_GL_VERSION_OVERRIDE=1.4 MESA_GLES_VERSION_OVERRIDE=2.0
                "GPGPU_TEST_FINDS=GLSL ES 1.00, bytes")

add_test(NAME device/gles2/strict_glsl
         COMMAND ${CMAKE_COMMAND} -DVALIDATOR=${GPGPU_GLSLANG} -DSHADERS=${shaders}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/device/strict_glsl.cmake)
set_tests_properties(device/gles2/strict_glsl PROPERTIES FIXTURES_REQUIRED gles2_shaders)

if(GPGPU_MPI)
  target_compile_definitions(cli_tests PRIVATE GPGPU_MPIRUN="${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG}")
  add_test(NAME mpi/batch COMMAND cli_tests [mpi])
  set_tests_properties(mpi/batch PROPERTIES ENVIRONMENT "${gpgpu_mpi_environment}")
endif()

if(TARGET bare_gl)
  add_subdirectory(bench)
endif()
add_subdirectory(manual)

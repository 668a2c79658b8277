find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(GPGPU_GLSLANG glslangValidator REQUIRED)
find_program(GPGPU_XVFB xvfb-run REQUIRED)

add_library(test_support STATIC support/main.cpp support/host.cpp support/device.cpp)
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
target_link_libraries(cli_tests PRIVATE gpgpu_commands)
target_compile_definitions(cli_tests PRIVATE GPGPU_PROGRAM="$<TARGET_FILE:gpgpu_program>")
add_dependencies(cli_tests gpgpu_program)

add_test(NAME unit COMMAND unit_tests)
add_test(NAME cli COMMAND cli_tests)

# The device tests run in every profile, with the driver's textures and with tiny ones.
set(shaders ${CMAKE_CURRENT_BINARY_DIR}/gles2_shaders)
foreach(profile gl33 gl21 gles2)
  add_test(NAME device/${profile} COMMAND device_tests)
  add_test(NAME device/${profile}/tiled COMMAND device_tests ~[large])
  set(environment GPGPU_PROFILE=${profile} "RC_PARAMS=seed=1 max_success=12")
  if(profile STREQUAL gles2)
    list(APPEND environment GPGPU_TEST_SHADERS=${shaders})
    set_tests_properties(device/gles2 device/gles2/tiled PROPERTIES FIXTURES_SETUP gles2_shaders)
  endif()
  set_tests_properties(device/${profile} PROPERTIES ENVIRONMENT "${environment}")
  set_tests_properties(device/${profile}/tiled PROPERTIES ENVIRONMENT "${environment};GPGPU_MAX_TEXTURE=64")

  add_test(NAME window/${profile} COMMAND ${GPGPU_XVFB} -a $<TARGET_FILE:device_tests> [smoke])
  set_tests_properties(window/${profile} PROPERTIES RESOURCE_LOCK xvfb
                       ENVIRONMENT "GPGPU_PROFILE=${profile};GPGPU_DEVICE=window")
endforeach()

add_test(NAME device/gles2/strict_glsl
         COMMAND ${CMAKE_COMMAND} -DVALIDATOR=${GPGPU_GLSLANG} -DSHADERS=${shaders}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/device/strict_glsl.cmake)
set_tests_properties(device/gles2/strict_glsl PROPERTIES FIXTURES_REQUIRED gles2_shaders)

add_test(NAME package/subdirectory
         COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/package
                 ${CMAKE_CURRENT_BINARY_DIR}/package --build-generator ${CMAKE_GENERATOR} --build-noclean
                 --build-options -DGPGPU_SOURCE=${PROJECT_SOURCE_DIR} --test-command consumer)
set_tests_properties(package/subdirectory PROPERTIES PROCESSORS 2)

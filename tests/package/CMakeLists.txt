# A program outside the project. It fetches the library if GPGPU_URL is set, and otherwise finds it.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(GPGPU_URL)
  include(FetchContent)
  FetchContent_Declare(gpgpu GIT_REPOSITORY ${GPGPU_URL} GIT_TAG main)
  FetchContent_MakeAvailable(gpgpu)
else()
  find_package(gpgpu 0.2 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
if(WITH_FILES)
  target_compile_definitions(consumer PRIVATE WITH_FILES)
  target_link_libraries(consumer PRIVATE gpgpu::inspect)
else()
  target_link_libraries(consumer PRIVATE gpgpu::gpgpu)
endif()

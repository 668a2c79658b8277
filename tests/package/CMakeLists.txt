# A program outside the project that takes it as a subdirectory, as on a board that has only
# OpenGL ES: without the codecs, GLEW and GLFW.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

set(GPGPU_IO OFF)
set(GPGPU_GLES_ONLY ON)
add_subdirectory(${GPGPU_SOURCE} gpgpu EXCLUDE_FROM_ALL)

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE gpgpu::gpgpu)

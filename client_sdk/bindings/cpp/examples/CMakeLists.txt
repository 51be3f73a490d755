# A project of its own, for an installed SDK.
cmake_minimum_required(VERSION 3.21)
project(first_client_cpp LANGUAGES CXX)

find_package(Riposte REQUIRED)
add_executable(first-client-cpp first_client.cpp)
target_compile_features(first-client-cpp PRIVATE cxx_std_17)
target_link_libraries(first-client-cpp PRIVATE Riposte::client)

add_executable(first-client first_client.c)
target_link_libraries(first-client PRIVATE riposte_client_shared)

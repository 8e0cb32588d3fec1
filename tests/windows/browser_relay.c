// Passes for a browser under Wine, where none runs. It takes the pipes as Chromium does, and joins them to the loopback port
// in RELAY_PORT, behind which the test starts Linux's Chromium. Its command line goes first, ended by a zero.

#include <winsock2.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static SOCKET relay;

static DWORD WINAPI pass_commands(void *pipe) {
  static char bytes[1 << 16];
  for (DWORD count; ReadFile(pipe, bytes, sizeof bytes, &count, NULL) && count;) send(relay, bytes, count, 0);
  ExitProcess(0);
}

int main(void) {
  const char *line = GetCommandLineA(), *pipes = strstr(line, "--remote-debugging-io-pipes=");
  unsigned long long input, output;
  if (!pipes || sscanf(strchr(pipes, '=') + 1, "%llu,%llu", &input, &output) != 2) return 2;

  WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
  struct sockaddr_in address = {AF_INET, htons(atoi(getenv("RELAY_PORT"))), {.S_un.S_addr = htonl(INADDR_LOOPBACK)}};
  relay = socket(AF_INET, SOCK_STREAM, 0);
  if (connect(relay, (struct sockaddr *)&address, sizeof address)) return 3;
  send(relay, line, strlen(line) + 1, 0);

  CreateThread(NULL, 0, pass_commands, (HANDLE)input, 0, NULL);
  static char bytes[1 << 16];
  for (int count; (count = recv(relay, bytes, sizeof bytes, 0)) > 0;)
    WriteFile((HANDLE)output, bytes, count, &(DWORD){0}, NULL);
}

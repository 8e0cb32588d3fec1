# The operator server and the demonstration portal, reachable from this machine alone.
# Copy env.example to .env beside this file, then: docker compose up --build
name: privis

x-privis: &privis
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  server:
    <<: *privis
    env_file: .env
    environment:
      # Without one, the server would listen only inside its container.
      AGENT_AUTH_TOKEN: ${AGENT_AUTH_TOKEN:?set it in deploy/.env}
    ports: ["127.0.0.1:3201:3201"]
    stop_grace_period: 3m
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:3201/health"]
  portal:
    <<: *privis
    command: [demo, --serve, --listen, "0.0.0.0:3210"]
    ports: ["127.0.0.1:3210-3211:3210-3211"]

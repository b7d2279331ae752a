# Each target first installs the Debian or Ubuntu packages that it finds missing.
BUILD_PACKAGES := gcc libc6-dev pkg-config libgl1-mesa-dev xorg-dev libxkbcommon-dev
RUN_PACKAGES   := $(BUILD_PACKAGES) libgl1-mesa-dri libnetcdf-dev
TEST_PACKAGES  := $(RUN_PACKAGES) xvfb xdotool netcdf-bin
GOLANGCI_LINT  := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: run build headless test lint bench pictures

run: build
	@if [ "$$(uname)" = Darwin ] || [ -n "$$DISPLAY" ]; then ./ecotone $(FILE); else \
		echo "There is no display, so the window cannot open. Writing the example's figures to figures/ instead."; \
		example=$$(mktemp -d) && trap 'rm -r "$$example"' EXIT && \
		./ecotone plot "$$(./ecotone example water-masses "$$example")" -o figures; \
	fi

build:
	@scripts/need-packages $(RUN_PACKAGES)
	go build -o ecotone .

headless:
	CGO_ENABLED=0 go build -tags headless -o ecotone .

test:
	@scripts/need-packages $(TEST_PACKAGES)
	go test ./...

lint:
	@scripts/need-packages $(BUILD_PACKAGES)
	go vet ./...
	go run $(GOLANGCI_LINT) run --allow-serial-runners ./...

bench:
	@scripts/need-packages $(BUILD_PACKAGES)
	go test -p 1 -run '^$$' -bench . -benchtime 300ms ./...

pictures:
	go test ./app/gui -run Manual -pictures

notices:
	go generate ./assets/notices.go

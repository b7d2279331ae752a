# Each target first installs the Debian or Ubuntu packages that it finds missing.
BUILD_PACKAGES := ca-certificates gcc libc6-dev pkg-config libgl1-mesa-dev xorg-dev libxkbcommon-dev
RUN_PACKAGES   := $(BUILD_PACKAGES) libgl1 libglx-mesa0 libgl1-mesa-dri libnetcdf-dev
TEST_PACKAGES  := $(RUN_PACKAGES) xvfb xdotool netcdf-bin dbus-daemon
GOLANGCI_LINT  := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
QEMU_PACKAGES  := ca-certificates qemu-user libc6-arm64-cross
TEST_ON_ARM64  := GOARCH=arm64 CGO_ENABLED=0 go test -timeout 60m -exec 'qemu-aarch64 -L /usr/aarch64-linux-gnu'
PREFIX         ?= $(HOME)/.local

.PHONY: run build headless install uninstall package package-linux package-windows package-headless
.PHONY: test test-arm64 test-neon test-windows lint bench stress pictures notices
.NOTPARALLEL:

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

install:
	@scripts/need-packages $(RUN_PACKAGES) xz-utils
	scripts/package install "$(PREFIX)"

uninstall:
	scripts/install --remove "$(PREFIX)"

package: package-linux package-windows package-headless

package-linux:
	@scripts/need-packages $(BUILD_PACKAGES) xz-utils
	scripts/package linux

package-windows:
	@scripts/need-packages ca-certificates gcc-mingw-w64-x86-64-win32 zip
	scripts/package windows

package-headless:
	@scripts/need-packages ca-certificates zip
	scripts/package headless

test:
	@scripts/need-packages $(TEST_PACKAGES)
	go test ./...

# arm64 fuses multiplication with addition, and so rounds differently.
test-arm64:
	@scripts/need-packages $(QEMU_PACKAGES)
	$(TEST_ON_ARM64) ./ml/...

# The kernels against their Go twins, and a few tests of the models that lean on them.
test-neon:
	@scripts/need-packages $(QEMU_PACKAGES)
	GOARCH=arm64 go vet ./ml/internal/kernel
	$(TEST_ON_ARM64) ./ml/internal/kernel
	$(TEST_ON_ARM64) -run 'Voters|ScikitLearn|PyTorch|Learns' ./ml/classify/knn ./ml/classify/svm ./ml/classify/network

test-windows: package-windows
	@scripts/need-packages $(TEST_PACKAGES) wine wine64 unzip
	scripts/test-windows ./app/archive ./app/cli ./app/clitest ./app/document ./app/output ./app/recipe ./app/safefile ./ml/read/...
	scripts/test-windows window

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

stress:
	go test -race -timeout 30m ./app/gui -run RandomActions -actions 2000

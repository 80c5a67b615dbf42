# `sam build` runs this in a copy of this folder, with python3.13 on the PATH.
OUT := $(ARTIFACTS_DIR)/python
LOCK := $(shell dirname "$(strip $(MAKEFILE_LIST))")/../../requirements/layer.txt
LAYER_PYTHON ?= python3.13
PLATFORMS := manylinux2014_x86_64 manylinux_2_28_x86_64
VERSION = $(shell $(LAYER_PYTHON) -c 'import sysconfig; print(sysconfig.get_python_version())')

# botocore describes some 400 services. These are the ones that the functions call.
SERVICES := apigatewaymanagementapi cognito-idp dynamodb s3 secretsmanager sesv2 sns sqs stepfunctions

# The wheels are Lambda's, whatever machine builds them. http-ece has none, and is pure Python.
# For the .pyc files, see the engine's Makefile.
build-ServiceLayer:
	$(LAYER_PYTHON) -m pip install -qq --disable-pip-version-check --root-user-action ignore \
		--requirement "$(LOCK)" --no-deps --no-compile --target "$(OUT)" \
		--only-binary :all: --no-binary http-ece --implementation cp --python-version $(VERSION) \
		$(PLATFORMS:%=--platform %)
	rm -rf "$(OUT)/bin"
	find "$(OUT)/botocore/data" -mindepth 1 -maxdepth 1 -type d $(SERVICES:%=! -name %) -exec rm -r {} +
	tar -c --exclude __pycache__ hegemon_service | tar -x -C "$(OUT)"
	$(LAYER_PYTHON) abridge.py "$(OUT)/botocore/data" "$(OUT)/hegemon_service/platform/abridged" $(SERVICES)
	$(LAYER_PYTHON) -m compileall -q -f --invalidation-mode unchecked-hash -s "$(ARTIFACTS_DIR)" -p /opt "$(OUT)"

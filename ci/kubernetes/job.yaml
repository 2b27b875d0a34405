# Indexes one commit in shards, then merges and publishes its graph. Fill in the
# settings and the image, then:
#
#   kubectl create secret generic cg-logins --from-file=config.json --from-file=.netrc
#   kubectl apply -f job.yaml
#   kubectl wait --for=condition=complete --timeout=1h job/cg-shards
#   kubectl patch job cg-merge -p '{"spec": {"suspend": false}}'
#
# config.json is Docker's, for the registry; .netrc is for git.
apiVersion: v1
kind: ConfigMap
metadata:
  name: cg-settings
data:
  REPOSITORY: https://git.example.com/team/app.git
  COMMIT: the full id of a commit, so that all pods see the same files
  BRANCH: main
  REGISTRY: registry.example.com/team/app
  SHARDS: "4" # the same as completions, below
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: cg-script
data:
  run.sh: |
    set -eu
    cd "$(mktemp -d)"
    git init --quiet
    git fetch --quiet --depth=1 -- "$REPOSITORY" "$COMMIT"
    git checkout --quiet --detach FETCH_HEAD
    if [ "$1" = shard ]; then
      cg index --runtime host --cache "oci://$REGISTRY/cache" --shard "$((JOB_COMPLETION_INDEX + 1))/$SHARDS"
    else
      cg index --runtime host --cache "oci://$REGISTRY/cache"
      cg push --branch "$BRANCH" "oci://$REGISTRY/graph"
    fi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: cg-shards
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 1
  ttlSecondsAfterFinished: 3600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: cg
          image: registry.example.com/team/cg # the Dockerfile's target "cg"
          command: [sh, /cg/run.sh, shard]
          envFrom:
            - configMapRef: {name: cg-settings}
          env:
            - {name: HOME, value: /logins}
            - {name: DOCKER_CONFIG, value: /logins}
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 8Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: script, mountPath: /cg}
            - {name: logins, mountPath: /logins}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: script, configMap: {name: cg-script}}
        - {name: logins, secret: {secretName: cg-logins}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: cg-merge
spec:
  suspend: true
  backoffLimit: 1
  ttlSecondsAfterFinished: 3600
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: cg
          image: registry.example.com/team/cg # the Dockerfile's target "cg"
          command: [sh, /cg/run.sh, merge]
          envFrom:
            - configMapRef: {name: cg-settings}
          env:
            - {name: HOME, value: /logins}
            - {name: DOCKER_CONFIG, value: /logins}
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 8Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: script, mountPath: /cg}
            - {name: logins, mountPath: /logins}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: script, configMap: {name: cg-script}}
        - {name: logins, secret: {secretName: cg-logins}}
        - {name: tmp, emptyDir: {}}

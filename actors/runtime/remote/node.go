package remote

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"strings"

	"github.com/asynkron/protoactor-go/actor"
	protoremote "github.com/asynkron/protoactor-go/remote"
	"github.com/fxamacker/cbor/v2"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"
	"go.uber.org/zap/zapcore"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

// The names of the one actor at each end.
const (
	serverName      = "worker"
	coordinatorName = "coordinator"
)

// Machine describes one end: a coordinator, or a machine that serves one.
type Machine struct {
	TLS *tls.Config // nil keeps everything on loopback
	Log *zap.Logger // optional
}

// node is an actor system that others can reach. In protoactor's remote each end
// listens, and answers go over a connection of their own.
type node struct {
	system *actor.ActorSystem
	remote *protoremote.Remote
	self   *actor.PID
	log    *zap.Logger
}

// listener takes what reaches a node, on any goroutine. Neither method may block.
type listener interface {
	heard(n *node, from *actor.PID, m note)
	lost(address string)
}

func (m Machine) start(name string, at Address, to listener) (n *node, err error) {
	n = &node{log: m.Log}
	n.system = actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger {
		// It calls every closed connection an error, and those that matter are reported here.
		if !m.Log.Core().Enabled(zapcore.DebugLevel) {
			return slog.New(slog.DiscardHandler)
		}
		return slog.New(zapslog.NewHandler(m.Log.Core(), zapslog.WithName("protoactor")))
	}))
	// A machine has many addresses, and remote would forward what names any but one to itself for ever.
	n.system.ProcessRegistry.RegisterAddressResolver(func(pid *actor.PID) (actor.Process, bool) {
		if pid.Id != name {
			return nil, false
		}
		return n.system.ProcessRegistry.GetLocal(name)
	})
	n.system.EventStream.Subscribe(func(event any) {
		if ended, ok := event.(*protoremote.EndpointTerminatedEvent); ok {
			to.lost(ended.Address)
		}
	})
	started := make(chan struct{})
	defer close(started)
	_, err = n.system.Root.SpawnNamed(actor.PropsFromFunc(func(ctx actor.Context) {
		if data, ok := ctx.Message().(*wrapperspb.BytesValue); ok && ctx.Sender() != nil {
			<-started
			var got note
			if err := cbor.Unmarshal(data.GetValue(), &got); err != nil {
				m.Log.Warn("a message is unreadable", zap.String("from", ctx.Sender().Address), zap.Error(err))
				return
			}
			to.heard(n, ctx.Sender(), got)
		}
	}), name)
	if err != nil {
		return nil, err
	}
	defer func() {
		if reason := recover(); reason != nil { // how remote says that it cannot listen
			n, err = nil, fmt.Errorf("cannot use %v: %v", at, reason)
		}
	}()
	n.remote = protoremote.NewRemote(n.system, m.remoteConfig(at))
	n.remote.Start()
	n.self = actor.NewPID(n.system.Address(), name)
	return n, nil
}

func (m Machine) remoteConfig(at Address) *protoremote.Config {
	const maxMessage = MaxBytes + 1<<20
	security := insecure.NewCredentials()
	if m.TLS != nil {
		security = credentials.NewTLS(m.TLS)
	}
	host := at.host
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	config := protoremote.Configure(host, int(at.port),
		protoremote.WithEndpointWriterQueueSize(16), protoremote.WithEndpointWriterBatchSize(1),
		protoremote.WithDialOptions(grpc.WithTransportCredentials(security), grpc.WithContextDialer(m.dial)),
		protoremote.WithServerOptions(grpc.Creds(security), grpc.MaxRecvMsgSize(maxMessage),
			grpc.StreamInterceptor(surviveStream), grpc.UnaryInterceptor(refuseCall)))
	config.MaxRetryCount = 1
	return config
}

// dial holds every connection to the rule for addresses, even one to an address that a peer gave.
func (m Machine) dial(ctx context.Context, text string) (net.Conn, error) {
	address, err := ParseAddress(text, m.TLS != nil)
	if err != nil {
		return nil, err
	}
	return (&net.Dialer{Timeout: silence}).DialContext(ctx, "tcp", address.String())
}

// surviveStream ends a connection on whose bytes remote panics, as it does on a type that it does not know.
func surviveStream(server any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handle grpc.StreamHandler) (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = fmt.Errorf("a message is malformed: %v", reason)
		}
	}()
	return handle(server, stream)
}

// refuseCall stands before remote's diagnostic calls, all of which panic.
func refuseCall(_ context.Context, _ any, info *grpc.UnaryServerInfo, _ grpc.UnaryHandler) (any, error) {
	return nil, fmt.Errorf("%s is not served", info.FullMethod)
}

func (n *node) send(to *actor.PID, m note) {
	data, err := cbor.Marshal(m)
	if err != nil {
		n.log.Error("a message was not sent", zap.Error(err))
		return
	}
	// A PID caches its process, so each goroutine takes a new one.
	n.system.Root.RequestWithCustomSender(actor.NewPID(to.Address, to.Id), wrapperspb.Bytes(data), n.self)
}

// stop closes the listener, and the connections to peers. Remote's graceful way can panic or take ten seconds.
func (n *node) stop(peers ...Address) {
	for _, peer := range peers {
		n.system.EventStream.Publish(&protoremote.EndpointTerminatedEvent{Address: peer.String()})
	}
	n.remote.Shutdown(false)
	n.system.Shutdown()
}

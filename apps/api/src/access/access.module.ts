import { Body, Controller, Delete, Get, Module, Param, Post, Req, Res } from '@nestjs/common';
import { ApiKey, CreatedKey, Done, Identity, NewKey, SignIn, SignInLink } from '@pxchat/contracts';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { done } from '../http/done';
import { type Caller, Endpoint, Who } from '../http/endpoint';
import { AccessService, identityOf } from './access.service';

@Controller('api')
class AccessController {
  constructor(private readonly access: AccessService) {}

  @Get('me')
  @Endpoint('viewer', 'Who the credential stands for', Identity)
  me(@Who() caller: Caller): Identity {
    return identityOf(caller);
  }

  @Post('sign-in-links')
  @Endpoint('viewer', 'Make a one-time link that signs a browser in as the caller', SignInLink, { status: 201 })
  link(@Who() caller: Caller, @Req() request: FastifyRequest): Promise<SignInLink> {
    return this.access.link(caller, request);
  }

  @Post('session')
  @Endpoint('public', 'Trade a sign-in link or an API key for a session cookie', Identity)
  signIn(@Body({ schema: SignIn }) body: SignIn, @Res({ passthrough: true }) reply: FastifyReply): Promise<Identity> {
    return this.access.signIn(body.token, reply);
  }

  @Delete('session')
  @Endpoint('viewer', 'Sign out', Done)
  signOut(@Res({ passthrough: true }) reply: FastifyReply): Promise<Done> {
    return done(this.access.signOut(reply));
  }

  @Get('keys')
  @Endpoint('viewer', 'List your API keys; an admin gets all', ApiKey.array())
  keys(@Who() caller: Caller): Promise<ApiKey[]> {
    return this.access.keys(caller);
  }

  @Post('keys')
  @Endpoint('viewer', 'Create an API key, with at most your own role', CreatedKey, { status: 201 })
  createKey(@Who() caller: Caller, @Body({ schema: NewKey }) body: NewKey): Promise<CreatedKey> {
    return this.access.createKey(caller, body);
  }

  @Delete('keys/:id')
  @Endpoint('viewer', 'Revoke an API key', ApiKey)
  revokeKey(@Who() caller: Caller, @Param('id') id: string): Promise<ApiKey> {
    return this.access.revokeKey(caller, id);
  }
}

@Module({ controllers: [AccessController], providers: [AccessService] })
export class AccessModule {}
